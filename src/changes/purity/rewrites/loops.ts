import { natureOf } from '../evaluation/effects.ts';
import { isNamed } from '../evaluation/values.ts';
import {
  absorb,
  assignmentIn,
  calls,
  declaredSlot,
  made,
  matches,
  type Node,
  type NormalForm,
  type Slot,
  sameTerm,
  slotTerm,
  spelling,
  type Term,
  typeOfSlot,
  typeOfTerm,
  walk,
  walkAll,
} from '../normal-form/normal-form.ts';
import { usesIn } from '../normal-form/places.ts';
import { withoutCast } from './casts.ts';

/** The parts of a `for` that declares one variable, and the value of the variable that its body declares first. */
interface Loop {
  cursor: Slot;
  start: Term;
  condition: Term;
  updates: readonly Term[];
  element: Term;
}

/**
 * Writes a loop over an array's indexes, or over an iterator, as the enhanced `for` that the compiler would turn into
 * it. A loop over a list's indexes stays: it does not fail when the list changes.
 */
export function simplifyLoops({ root, dropped }: NormalForm): void {
  for (const node of walk(root)) node.children = withIteratorsInside(node.children);
  for (const node of walk(root)) {
    const loop = node.kind === 'for' ? loopOf(node) : null;
    const source = loop && (arrayOf(loop) ?? iterableOf(loop));
    if (!source || walkAll(node.children).flatMap((each) => usesIn(each, loop.cursor)).length !== 1) continue;
    const first = node.children.shift()!;
    node.kind = 'forEach';
    node.terms = [slotTerm(declaredSlot(first)!), source];
    absorb(node, first.sites);
    dropped.add(loop.cursor);
  }
}

/** Writes `it = all.iterator(); while (it.hasNext()) { T each = it.next(); … }` as a `for`. */
function withIteratorsInside(nodes: Node[]): Node[] {
  return nodes.filter((node, at) => {
    const loop = nodes[at + 1];
    if (loop?.kind !== 'while' || declaredSlot(node)?.local.uses.length !== 2) return true;
    const terms = [made('list', '', node.terms[0]!), loop.terms[0]!, made('list')];
    const parts = loopOf({ ...loop, terms });
    if (!parts || !iterableOf(parts)) return true;
    Object.assign(loop, { kind: 'for', terms, sites: [...loop.sites, ...node.sites] });
    return false;
  });
}

function loopOf({ terms, children: [first] }: Node): Loop | null {
  const [initialisers, condition, updates] = terms as [Term, Term, Term];
  const [variable, start] = initialisers.parts.length === 1 ? initialisers.parts[0]!.parts : [];
  if (!start || !variable!.slot?.local.initialiser || variable!.source || !first || !declaredSlot(first)) return null;
  const element = withoutCast(first) ?? assignmentIn(first)![1];
  return { cursor: variable!.slot, start, condition, updates: updates.parts, element };
}

function arrayOf({ cursor, start, condition, updates, element }: Loop): Term | null {
  const [array, index] = element.kind === 'index' ? element.parts : [];
  const [counter, length] = matches(condition, 'binary', '<') ? condition.parts : [];
  const [step, another] = updates;
  const increments =
    matches(step, 'unary', '++', '_++') ||
    (matches(step, 'assignment', '+=') && matches(step!.parts[1], 'literal', '1'));
  if (!array || !length || another || !increments || !matches(start, 'literal', '0')) return null;
  const counts = [index, counter, step!.parts[0]].every((term) => term!.slot === cursor);
  const toEnd = length.kind === 'access' && spelling(length) === 'length' && sameTerm(length.parts[0]!, array);
  const isFixed = counts && toEnd && isNamed(typeOfSlot(cursor), 'int') && natureOf(array) === 'constant';
  return isFixed && typeOfTerm(array)?.dimensions ? array : null;
}

function iterableOf({ cursor, start, condition, updates, element }: Loop): Term | null {
  const asks = (term: Term, name: string): boolean => calls(term, name) && term.parts[0]!.slot === cursor;
  const iterates = calls(start, 'iterator') && asks(condition, 'hasNext') && asks(element, 'next');
  return iterates && updates.length === 0 ? start.parts[0]! : null;
}
