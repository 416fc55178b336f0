import { mayBeHidden } from '../comparison/variable-types.ts';
import { natureOf } from '../evaluation/effects.ts';
import { isReassigned } from '../evaluation/stability.ts';
import {
  absorb,
  assignmentIn,
  declaredSlot,
  matches,
  type Node,
  type NormalForm,
  type Slot,
  sameTerm,
  slotTerm,
  subterms,
  type Term,
  walk,
} from '../normal-form/normal-form.ts';
import { rewriteTerms } from '../normal-form/places.ts';
import { textOf } from '../normal-form/terms.ts';
import { elseOf, jumps, thenOf } from './flow.ts';

/** A type test that is known to have succeeded, and the node that makes it. */
interface Fact {
  test: Term;
  node: Node;
}

/**
 * Writes `o instanceof T t`, and `o instanceof T` with a later `T t = (T) o` or `(T) o`, alike. Where `o` cannot change,
 * each of them is `o` narrowed. Where it can, only a cast right after the test is the pattern.
 */
export function expandPatterns({ root, dropped }: NormalForm): void {
  const hasClass = walk(root).some(({ kind }) => kind === 'class');
  /** The variables that stand for a narrowed value. */
  const aliases = new Map<Slot, Term>();
  // In an inner class, the name of a field may mean another.
  const isFixed = (operand: Term): boolean => natureOf(operand) === 'constant' && (!hasClass || !!operand.slot);

  function factsOf(condition: Term, truth: boolean, node: Node): Fact[] {
    const { kind, parts } = condition;
    if (matches(condition, 'unary', '!')) return factsOf(parts[0]!, !truth, node);
    if (matches(condition, 'binary', truth ? '&&' : '||')) return parts.flatMap((part) => factsOf(part, truth, node));
    return kind === 'instanceof' && truth && isFixed(parts[0]!) ? [{ test: condition, node }] : [];
  }

  function narrow(term: Term, facts: readonly Fact[], node: Node): Term {
    const { kind, slot, body } = term;
    const bound = slot && isAlias(slot) && facts.find(({ test }) => test.parts[1]?.slot === slot);
    if (slot) return bound ? narrowed(bound.test, term) : (aliases.get(slot) ?? term);
    const parts: Term[] = [];
    for (const [index, part] of term.parts.entries()) {
      const chooses = index > 0 && (kind === 'conditional' || matches(term, 'binary', '&&', '||'));
      const known = chooses ? factsOf(parts[0]!, index === 1 && term.key !== '||', node) : [];
      parts.push(narrow(part, [...facts, ...known], node));
    }
    if (body) visit(body, facts);
    const checked = kind === 'cast' && facts.find(({ test }) => isCastFor(test, { ...term, parts }));
    return checked ? narrowed(checked.test, term) : { ...term, parts };
  }

  function visit(parent: Node, outer: readonly Fact[], inElse = outer): void {
    let facts = outer;
    parent.children = parent.children.filter((node) => {
      const known = node.kind === 'else' ? inElse : node.kind === 'catch' || node.kind === 'finally' ? outer : facts;
      node.terms = node.terms.map((term) => narrow(term, known, node));
      const [yes, no] = [true, false].map((truth) =>
        node.kind === 'if' || node.kind === 'while' ? [...known, ...factsOf(node.terms[0]!, truth, node)] : known,
      ) as [Fact[], Fact[]];
      if (node.kind === 'if') takeFirstCast(node, isFixed);
      visit(node, yes, no);
      if (node.kind === 'if' && jumps(thenOf(node))) facts = no;
      else if (node.kind === 'if' && jumps(elseOf(node)?.children ?? [])) facts = yes;
      return !becomesAlias(node, known);
    });
  }

  function becomesAlias(node: Node, facts: readonly Fact[]): boolean {
    const slot = declaredSlot(node);
    const value = slot && assignmentIn(node)![1];
    const fact =
      value?.kind === 'narrowed' &&
      facts.find(({ test }) => test.key === value.key && sameTerm(test.parts[0]!, value.parts[0]!));
    if (!slot || !fact || !isAlias(slot) || !isDeclaredAs(slot, value.key)) return false;
    aliases.set(slot, value);
    dropped.add(slot);
    absorb(fact.node, node.sites);
    return true;
  }

  root.terms = root.terms.map((term) => narrow(term, [], root));
  visit(root, []);
  const nodes = walk(root);
  const uses = nodes.flatMap(({ terms }) => subterms(terms).flatMap(({ slot }) => slot ?? []));
  for (const node of nodes) {
    rewriteTerms(node, (term) => {
      const slot = term.kind === 'instanceof' && term.parts[1]?.slot;
      if (!slot || !isAlias(slot) || uses.indexOf(slot) !== uses.lastIndexOf(slot)) return null;
      dropped.add(slot);
      return { ...term, parts: [term.parts[0]!] };
    });
  }
}

/** `source` gives the term its type. */
function narrowed({ key, parts }: Term, source: Term): Term {
  return { ...source, kind: 'narrowed', key, parts: [parts[0]!], slot: null, token: -1 };
}

function isAlias(slot: Slot): boolean {
  return !isReassigned(slot) && slot.local.annotations.length === 0 && !mayBeHidden(slot);
}

function isCastFor(test: Term, cast: Term): boolean {
  const { source, frame, parts } = cast;
  return (
    source?.kind === 'cast' &&
    cast.kind === 'cast' &&
    textOf(frame!, source.type) === test.key &&
    sameTerm(parts[0]!, test.parts[0]!)
  );
}

function isDeclaredAs({ frame, local }: Slot, type: string): boolean {
  const text = textOf(frame, local.type);
  return local.dimensions === 0 && (text === type || text === 'var');
}

/** Makes `T t = (T) o` the pattern of the test that comes last before it, for a local variable `o`. */
function takeFirstCast(node: Node, isFixed: (operand: Term) => boolean): void {
  const condition = node.terms[0]!;
  const test = matches(condition, 'binary', '&&') ? condition.parts[1]! : condition;
  const first = node.children[0];
  const slot = first && declaredSlot(first);
  if (!slot || test.kind !== 'instanceof' || test.parts.length > 1 || !test.parts[0]!.slot) return;
  if (!isCastFor(test, assignmentIn(first)![1]) || !isDeclaredAs(slot, test.key)) return;
  if (isFixed(test.parts[0]!) && isAlias(slot)) return;
  const pattern = { ...test, parts: [test.parts[0]!, slotTerm(slot)] };
  node.terms = [test === condition ? pattern : { ...condition, parts: [condition.parts[0]!, pattern] }];
  absorb(node, node.children.shift()!.sites);
}
