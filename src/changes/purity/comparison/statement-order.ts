import { addTo } from '../../../collections.ts';
import type { Statement } from '../../../java/statements.ts';
import { natureOf } from '../evaluation/effects.ts';
import {
  assignmentIn,
  declaredSlot,
  mentions,
  type Node,
  subterms,
  typeOfSlot,
  walk,
} from '../normal-form/normal-form.ts';

/** A statement's index in the old block and in the new one. */
export type Pair = [number, number];

/** Equal statements that the pairs, which are in order, leave out. */
export function findMoves(before: readonly string[], after: readonly string[], pairs: readonly Pair[]): Pair[] {
  const [oldTaken, newTaken] = [new Set(pairs.map(([i]) => i)), new Set(pairs.map(([, j]) => j))];
  const waiting = new Map<string, number[]>();
  for (let j = after.length - 1; j >= 0; j--) {
    if (!newTaken.has(j)) addTo(waiting, after[j]!, j);
  }
  return before.flatMap((key, i): Pair[] => {
    const j = oldTaken.has(i) ? undefined : waiting.get(key)?.pop();
    return j === undefined ? [] : [[i, j]];
  });
}

/** A method commutes with anything, and declaring a constant with anything that does not mention it. */
export function commutes(old: Node, current: Node, other: Node, twin: Node | undefined): boolean {
  if ([old, other].some(({ kind, sites }) => kind === 'member' && sites[0]?.statement.header?.form === 'method'))
    return true;
  const ignores = (definition: Node, node: Node): boolean => {
    const slot = declaredSlot(definition);
    if (!slot || natureOf(assignmentIn(definition)![1], typeOfSlot(slot)) !== 'constant') return false;
    const involved = subterms(definition.terms).flatMap((term) => term.slot ?? []);
    return walk(node).every((each) => !involved.some((one) => mentions(each, one)));
  };
  const fromOther = twin !== undefined && [other, twin].every((each) => ignores(each, old) && ignores(each, current));
  return fromOther || (ignores(old, other) && ignores(current, other));
}

/** The statements that were edited, by the guesses, and now stand on the other side of a paired one. */
export function editedMoves(
  before: readonly Node[],
  after: readonly Node[],
  pairs: Pair[],
  guesses: ReadonlyMap<Statement, Statement>,
): Pair[] {
  const [oldTaken, newTaken] = [new Set(pairs.map(([i]) => i)), new Set(pairs.map(([, j]) => j))];
  const places = new Map(
    after.flatMap((node, j) => (newTaken.has(j) ? [] : node.sites.map(({ statement }) => [statement, j] as const))),
  );
  const guessed = before.flatMap(({ sites }, i): Pair[] => {
    const j =
      oldTaken.has(i) || !sites[0] ? undefined : places.get(guesses.get(sites[0].statement) ?? sites[0].statement);
    return j === undefined ? [] : [[i, j]];
  });
  // Most edits stay between the same kept neighbours, which a merge of the two ascending lists shows.
  const sorted = pairs.toSorted((a, b) => a[0] - b[0]);
  let next = 0;
  return guessed.filter(([i, j]) => {
    while (next < sorted.length && sorted[next]![0] < i) next++;
    return (sorted[next - 1]?.[1] ?? -1) > j || (sorted[next]?.[1] ?? after.length) < j;
  });
}

export function crossedBy(x: number, y: number, pairs: readonly Pair[]): Pair[] {
  return pairs.filter(([i, j]) => i !== x && i < x !== j < y);
}
