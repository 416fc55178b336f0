import type { Local } from '../../../java/locals.ts';
import type { Program } from '../../../java/program.ts';
import type { Element } from '../../../java/source-file.ts';
import type { StatementKind } from '../../../java/statements.ts';
import type { Expression, Node as SyntaxNode } from '../../../java/tree.ts';
import { literalType, type Type, typeOf, variableType } from '../../../java/typing.ts';
import type { Site } from '../../matching/types.ts';
import type { Context } from '../context.ts';

/**
 * Two members behave alike if their normal forms are equal. A normal form is the syntax tree with names that stand for
 * what they are bound to, and without all that has no meaning. Statements are nodes, which rewrites change in place.
 */
export interface Node {
  kind: NodeKind;
  /**
   * Its own expressions. A `for` has a list, its condition and a list; a `forEach` its variable and what it runs over;
   * a `case` its `:` or `->`, the list of its labels, and any guard.
   */
  terms: Term[];
  /** An `else`, `catch` or `finally` is the last child of its `if` or `try`. */
  children: Node[];
  /** The statements that are proven only if this node is. */
  sites: Site[];
}

/** A `simple` node evaluates an expression. A declaration is one too: it assigns. */
export type NodeKind = StatementKind | 'forEach' | 'return' | 'throw' | 'yield' | 'break' | 'continue' | 'assert';

/** An expression. Terms are shared, so a rewrite makes new ones. */
export interface Term {
  readonly kind: TermKind;
  /** Its operator, literal or type, or what its name is bound to. Empty for a local variable. */
  readonly key: string;
  /**
   * In the order of evaluation. Those of a call or creation start with the receiver, which may be `NONE`. A lambda's
   * are its parameters and its body.
   */
  readonly parts: readonly Term[];
  readonly slot: Slot | null;
  /** The statements of a `body`, the members of an anonymous class, or the cases of a switch. */
  readonly body: Node | null;
  /** Where it came from; null for a term that a rewrite made. */
  readonly frame: Frame | null;
  readonly source: SyntaxNode | null;
  /** The index of its name, or -1. */
  readonly token: number;
  /** A rewrite gave this call an argument of another type, so its twin must be shown to call the same overload. */
  readonly pinned?: true;
}

export type TermKind =
  | Exclude<Expression['kind'], 'parentheses' | 'unparsed'>
  | 'local'
  | 'none'
  | 'body'
  | 'list'
  /** A cast that a type test has shown to succeed. */
  | 'narrowed'
  /** A run of `token`s and bodies, whose structure is not known or does not matter. */
  | 'run'
  | 'token';

/** A local variable of one normal form. A method inlined twice has two for each of its locals. */
export interface Slot {
  local: Local;
  frame: Frame;
  /** For a parameter of the member under proof, the place that it has in both versions. */
  place: number | null;
  /** Set where a rewrite gave it assignments that its own member does not show. */
  reassigned?: boolean;
}

/** How to read one member's tokens. */
export interface Frame {
  context: Context;
  program: Program;
  element: Element;
  /** Names that may be bound differently in the two versions, beyond the context's. */
  names: ReadonlySet<string>;
  /** The member stands elsewhere in the other version, so any name may be. `deep` adds those after an expression. */
  resolve: 'changed' | 'free' | 'deep';
  /** For code that moved along a hierarchy, the subclass: its overrides are what calls on `this` run. */
  self: Element | null;
  /** One version's on-demand imports include the other's, so a class that only they can supply is the same. */
  sameSuppliers: boolean;
  /** It moved to an unrelated class, so `this` is another object. */
  strange: boolean;
  /** For a method inlined from a call on another object, that object. */
  receiver: Term | null;
  slots: Map<Local, Slot>;
}

export interface NormalForm {
  /** For a field, its terms are the initialiser. For anything else they are empty: headers are compared apart. */
  root: Node;
  /** The statements that need no node, because they do nothing. */
  idle: Site[];
  /** The member's own, then one for each call that was inlined. */
  frames: Frame[];
  /** A helper's only call, and its header. They are proven if some of the helper's body is, in the same order. */
  calls: { helper: Element; sites: Site[] }[];
  /** The variables that a rewrite did away with. */
  dropped: Set<Slot>;
  /** Those for which a rewrite showed that the type need not be written. */
  untyped: Set<Slot>;
}

export function allSlots({ frames, dropped }: NormalForm): Slot[] {
  return frames.flatMap(({ slots }) => [...slots.values()]).filter((slot) => !dropped.has(slot));
}

/** Its variables, but for the parameters that both versions have. */
export function slotsOf(form: NormalForm): Slot[] {
  return allSlots(form).filter(({ place }) => place === null);
}

export function made(kind: TermKind, key = '', ...parts: Term[]): Term {
  return { kind, key, parts, slot: null, body: null, frame: null, source: null, token: -1 };
}

export const NONE: Term = made('none');

export function slotTerm(slot: Slot): Term {
  return { ...made('local'), slot };
}

export function bodyTerm(body: Node): Term {
  return { ...made('body'), body };
}

/** Whether the term is of that kind and has one of the keys. */
export function matches(term: Term | undefined, kind: TermKind, ...keys: string[]): boolean {
  return term?.kind === kind && keys.includes(term.key);
}

/** Whether the term calls a method of that name on a receiver, with so many arguments. */
export function calls(term: Term | undefined, name: string, arity = 0): boolean {
  return term?.kind === 'call' && spelling(term) === name && term.parts.length === arity + 1 && term.parts[0] !== NONE;
}

/** Whether two terms of one normal form are the same expression. */
export function sameTerm(a: Term, b: Term): boolean {
  if (a.kind !== b.kind || a.key !== b.key || a.slot !== b.slot || a.body !== b.body) return false;
  return a.parts.length === b.parts.length && a.parts.every((part, i) => sameTerm(part, b.parts[i]!));
}

export function slotOf(frame: Frame, local: Local): Slot {
  let slot = frame.slots.get(local);
  if (!slot) {
    slot = { local, frame, place: null };
    frame.slots.set(local, slot);
  }
  return slot;
}

/** The name that the term came from, whatever it is bound to. */
export function spelling({ frame, token, key }: Term): string {
  return frame?.element.tokens[token] ?? key;
}

/** Whether the variable is declared with `var`. */
export function isInferred(slot: Slot | null | undefined): boolean {
  return !!slot?.local.type && slot.frame.element.tokens[slot.local.type.start] === 'var';
}

export function typeOfSlot({ local, frame }: Slot): Type | null {
  return variableType(frame.program, frame.element, local);
}

/** Null where it is not certain. */
export function typeOfTerm({ kind, key, slot, frame, source }: Term): Type | null {
  if (frame && source) return typeOf(frame.program, frame.element, source);
  return slot ? typeOfSlot(slot) : kind === 'literal' ? literalType(key) : null;
}

/** The terms and all their parts, but not what is in their bodies. */
export function subterms(terms: readonly Term[], found: Term[] = []): Term[] {
  for (let at = 0; at < terms.length; at++) {
    const term = terms[at]!;
    found.push(term);
    if (term.parts.length > 0) subterms(term.parts, found);
  }
  return found;
}

/** The lambdas, classes and switches inside the terms. */
export function bodiesIn(terms: readonly Term[], found: Node[] = []): Node[] {
  for (let at = 0; at < terms.length; at++) {
    const { parts, body } = terms[at]!;
    if (parts.length > 0) bodiesIn(parts, found);
    if (body) found.push(body);
  }
  return found;
}

/** The node and all below it, in source order. */
export function walk(node: Node, found: Node[] = []): Node[] {
  const { children } = node;
  const bodies = bodiesIn(node.terms);
  found.push(node);
  for (let at = 0; at < bodies.length; at++) walk(bodies[at]!, found);
  for (let at = 0; at < children.length; at++) walk(children[at]!, found);
  return found;
}

/** The nodes and all below them. */
export function walkAll(nodes: readonly Node[]): Node[] {
  const found: Node[] = [];
  for (const node of nodes) walk(node, found);
  return found;
}

export function mentions({ terms }: Node, slot: Slot): boolean {
  return subterms(terms).some((term) => term.slot === slot);
}

export function isBareReturn(node: Node | undefined): boolean {
  return node?.kind === 'return' && node.terms.length === 0;
}

/** The target and the value of a node of the form `target = value;`. */
export function assignmentIn(node: Node | undefined): readonly [Term, Term] | null {
  const term = node?.kind === 'simple' ? node.terms[0] : undefined;
  return matches(term, 'assignment', '=') ? (term!.parts as [Term, Term]) : null;
}

/** The slot that a node of the form `slot = value;` sets. */
export function definedSlot(node: Node): Slot | null {
  return assignmentIn(node)?.[0].slot ?? null;
}

/** The slot that a node both declares and sets. */
export function declaredSlot(node: Node): Slot | null {
  const slot = definedSlot(node);
  return slot && slot.local.statement === node.sites[0]?.statement ? slot : null;
}

export function assigning(target: Term, value: Term, sites: Site[]): Node {
  return { kind: 'simple', terms: [made('assignment', '=', target, value)], children: [], sites };
}

/** Makes the node stand for those statements too. */
export function absorb(node: Node, sites: readonly Site[]): void {
  node.sites = [...new Set([...node.sites, ...sites])];
}
