import { groupBy } from '../../../collections.ts';
import { bodyOf } from '../../../java/body.ts';
import type { Element } from '../../../java/source-file.ts';
import type { Statement } from '../../../java/statements.ts';
import type { Matching, Site } from '../types.ts';

/** A run of statements is a move from this many tokens on; shorter ones repeat by chance. */
const FEWEST_TOKENS = 12;
const MOST_TRIES = 8;

/** Finds runs of leftover statements that turn up unchanged in another member. */
export function findMoves(matching: Matching): void {
  const accounted = accountedFor(matching);
  const changed = matching.pairs.filter(({ identical }) => !identical);
  if (changed.length + Math.min(1, matching.removed.length) + Math.min(1, matching.added.length) < 2) return;
  const olds = leftovers([...changed.map(({ before }) => before), ...matching.removed], accounted);
  if (olds.length === 0) return;
  const news = leftovers([...changed.map(({ after }) => after), ...matching.added], accounted);
  const places = groupBy(news.keys(), (index) => news[index]!.statement.text);
  const taken = new Set<number>();

  function runLength(i: number, j: number): number {
    let length = 0;
    for (; i + length < olds.length && j + length < news.length && !taken.has(j + length); length++) {
      const [a, b] = [olds[i + length]!, news[j + length]!];
      if (a.statement.text !== b.statement.text || a.element !== olds[i]!.element || b.element !== news[j]!.element)
        break;
    }
    return length;
  }

  for (let i = 0; i < olds.length; i++) {
    const starts = places.get(olds[i]!.statement.text) ?? [];
    while (taken.has(starts[0]!)) starts.shift();
    let [start, length] = [0, 0];
    for (const j of starts.slice(0, MOST_TRIES)) {
      const found = matching.partners.get(olds[i]!.element) === news[j]!.element ? 0 : runLength(i, j);
      if (found > length) [start, length] = [j, found];
    }
    const run = olds.slice(i, i + length);
    if (run.reduce((sum, { statement }) => sum + statement.own.length, 0) < FEWEST_TOKENS) continue;
    for (const [offset, before] of run.entries()) {
      matching.moves.push({ before, after: news[start + offset]! });
      taken.add(start + offset);
    }
    i += length - 1;
  }
}

function accountedFor({ pairs, extractions }: Matching): Map<Element, Set<Statement>> {
  const accounted = new Map<Element, Set<Statement>>();

  function note(element: Element, statements: Iterable<Statement>): void {
    const known = accounted.get(element) ?? new Set();
    for (const statement of statements) known.add(statement);
    accounted.set(element, known);
  }

  for (const { before, after, statements, identical } of pairs) {
    if (identical) continue;
    note(before, statements.keys());
    note(after, statements.values());
  }
  for (const { helper, host, direction, statements } of extractions) {
    note(helper, statements.keys());
    note(direction === 'extract' ? host.before : host.after, statements.values());
  }
  return accounted;
}

function leftovers(elements: readonly Element[], accounted: Map<Element, Set<Statement>>): Site[] {
  const sites: Site[] = [];
  for (const element of new Set(elements)) {
    if (element.kind !== 'method') continue;
    const known = accounted.get(element);
    for (const statement of bodyOf(element).statements)
      if (statement.parent && !known?.has(statement)) sites.push({ element, statement });
  }
  return sites;
}
