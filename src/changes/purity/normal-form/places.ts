import type { Node, NormalForm, Slot, Term } from './normal-form.ts';

/** A term with what stands around it. */
export interface Place {
  term: Term;
  /** Null for one of the node's own terms. */
  parent: Place | null;
  /** Among the parent's parts, or the node's terms. */
  index: number;
  node: Node;
}

/** The places of the wanted terms of a node, outer and earlier ones first. Bodies have nodes of their own. */
export function placesIn(node: Node, wanted: (term: Term) => boolean): Place[] {
  const found: Place[] = [];
  function visit(terms: readonly Term[], parent: Place | null): void {
    for (let index = 0; index < terms.length; index++) {
      const term = terms[index]!;
      const place = { term, parent, index, node };
      if (wanted(term)) found.push(place);
      visit(term.parts, place);
    }
  }
  visit(node.terms, null);
  return found;
}

export function usesIn(node: Node, slot: Slot): Place[] {
  return placesIn(node, (term) => term.slot === slot);
}

/** The node's terms with another in that place. */
export function termsWith({ parent, index, node }: Place, term: Term): Term[] {
  if (!parent) return node.terms.with(index, term);
  return termsWith(parent, { ...parent.term, parts: parent.term.parts.with(index, term) });
}

/** What a term can be written as; null to leave it. The parts of `term` are rewritten already, and its parent is not. */
export type TermRewrite = (term: Term, place: Place) => Term | null;

/** Rewrites the node's own terms, from the inside out. */
export function rewriteTerms(node: Node, rewrite: TermRewrite): void {
  function visit<Terms extends readonly Term[]>(terms: Terms, parent: Place | null): Terms | Term[] {
    let changed: Term[] | undefined;
    for (let index = 0; index < terms.length; index++) {
      const old = terms[index]!;
      const parts = old.parts.length > 0 ? visit(old.parts, { term: old, parent, index, node }) : old.parts;
      const term = parts === old.parts ? old : { ...old, parts };
      const result = rewrite(term, { term, parent, index, node }) ?? term;
      if (result === old) continue;
      changed ??= [...terms];
      changed[index] = result;
    }
    return changed ?? terms;
  }
  node.terms = visit(node.terms, null);
}

/** The call or creation that has the term as an argument. */
export function calleeOf({ parent, index }: Place): Term | null {
  const kind = parent?.term.kind;
  return index > 0 && (kind === 'call' || kind === 'new' || kind === 'constructorCall') ? parent!.term : null;
}

/** The call, field access or method reference that has the term as its receiver. */
export function memberOf({ parent, index }: Place): Term | null {
  const kind = parent?.term.kind;
  return index === 0 && (kind === 'call' || kind === 'access' || kind === 'methodReference') ? parent!.term : null;
}

/** What a plain `=` gives the term to. */
export function targetOf({ parent, index }: Place): Term | null {
  return index === 1 && parent?.term.kind === 'assignment' && parent.term.key === '=' ? parent.term.parts[0]! : null;
}

/** Whether the term is all that is assigned, is returned, or initialises a field. */
export function isHandedOver(place: Place): boolean {
  return place.parent ? targetOf(place) !== null : place.node.kind === 'return' || place.node.kind === 'member';
}

/** A form that can be rewritten while the original stays as it is. */
export function copyOf(form: NormalForm): NormalForm {
  return { ...form, root: copyNode(form.root), dropped: new Set(form.dropped), untyped: new Set(form.untyped) };
}

function copyNode({ kind, terms, children, sites }: Node): Node {
  const copy = { kind, terms, children: children.map(copyNode), sites };
  rewriteTerms(copy, (term) => term.body && { ...term, body: copyNode(term.body) });
  return copy;
}
