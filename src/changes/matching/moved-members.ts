import { declaredType, hasBody } from '../../java/elements.ts';
import { erasure } from '../../java/header.ts';
import type { Element } from '../../java/source-file.ts';
import { link, unmatched } from './link.ts';
import { type Candidate, candidates, groupBy } from './pairing.ts';
import { type Relations, relationsIn } from './relations.ts';
import { contentSimilarity, featuresOf, parameterSimilarity, sameType } from './signatures.ts';
import { contentOf, dice, nameSimilarity, wordsIn } from './similarity.ts';
import type { Matching } from './types.ts';

/** What two classes have to do with each other. Small members look alike by chance, so they move only along a tie. */
interface Tie {
  inherits: boolean;
  /** One names the other. */
  knows: boolean;
  /** Other members moved the same way. */
  company: boolean;
  /** No other member of their name was removed or added. */
  unique: boolean;
}

/** A namesake that scores this much has moved, whatever its own class gained. */
const SURE = 1.6;
/** Code of less weight than this is as small as a getter or a delegation. */
const SMALL = 8;

export function matchSureMoves(matching: Matching): void {
  matchMoves(matching, SURE);
}

export function matchLikelyMoves(matching: Matching): void {
  matchMoves(matching, 0);
}

/** Pairs members that left one class with those that came into another. */
function matchMoves(matching: Matching, least: number): void {
  if (matching.removed.length === 0 && matching.added.length === 0) return;
  const { partners } = matching;
  const relations = relationsIn(matching);
  for (const [kind, likeness] of [
    ['method', methodLikeness],
    ['field', fieldLikeness],
  ] as const) {
    const open = (all: Element[]): Element[] =>
      unmatched(matching, all).filter((each) => each.kind === kind && each.owner);
    const routes = routesIn(matching);
    const [olds, news] = [open(matching.removed), open(matching.added)];
    const namesakes = groupBy([...olds, ...news], ({ name }) => name);
    const found = candidates(olds, news, featuresOf, (before, after) => {
      const [from, to] = [before.owner!, after.owner!];
      if (partners.get(from) === to || before.header.form !== after.header.form) return 0;
      if (before.name !== after.name && (least > 0 || contentSimilarity(before, after) < 0.45)) return 0;
      const inherits = relations.inherits(from, to) || relations.inherits(to, from);
      const knows = inherits || relations.knows(from, to) || relations.knows(to, from);
      const unique = before.name === after.name && namesakes.get(before.name)!.length === 2;
      const score = likeness(before, after, { inherits, knows, company: !!routes.get(from)?.has(to), unique });
      return score >= least ? score : 0;
    });
    linkBest(matching, found, relations);
  }
}

/** Several members may go into one, and one into several, but only one from or to each class. */
function linkBest(matching: Matching, found: Candidate<Element>[], relations: Relations): void {
  const reached = new Map<Element, Set<Element | null>>();
  for (const { before, after, score } of found.sort((a, b) => b.score - a.score)) {
    const [targets, sources] = [reached.get(before), reached.get(after)];
    if ((targets && sources) || targets?.has(after.owner) || sources?.has(before.owner)) continue;
    const namesakes = before.name === after.name;
    if (
      sources &&
      !relations.inherits(before.owner!, after.owner!) &&
      !(
        namesakes &&
        score >= 1.3 &&
        (relations.knows(before.owner!, after.owner!) || relations.knows(after.owner!, before.owner!))
      )
    )
      continue;
    if (targets && !relations.inherits(after.owner!, before.owner!)) continue;
    link(matching, before, after);
    reached.set(before, (targets ?? new Set()).add(after.owner));
    reached.set(after, (sources ?? new Set()).add(before.owner));
  }
}

function routesIn({ pairs }: Matching): Map<Element | null, Set<Element | null>> {
  const routes = new Map<Element | null, Set<Element | null>>();
  for (const { before, after, moved } of pairs) {
    if (moved) routes.set(before.owner, (routes.get(before.owner) ?? new Set()).add(after.owner));
  }
  return routes;
}

function methodLikeness(before: Element, after: Element, { inherits, knows, company, unique }: Tie): number {
  const [a, b] = [contentOf(before), contentOf(after)];
  if (a.total + b.total === 0) {
    const fits = before.signature === after.signature && hasBody(before) === hasBody(after);
    return fits && (inherits || (!hasBody(before) && (knows || company || unique))) ? (inherits ? SURE : 1) : 0;
  }
  const small = Math.min(a.total, b.total) < SMALL;
  if (
    before.header.form !== 'method'
      ? !inherits && !company
      : small && !knows && !company && !(unique && dice(a, b) === 1)
  )
    return 0;
  const tie = (inherits ? 0.15 : 0) + (knows ? 0.1 : 0) + (company ? 0.1 : 0);
  const score =
    contentSimilarity(before, after) +
    0.2 * parameterSimilarity(before, after) +
    0.1 * Number(sameType(before, after)) +
    tie;
  if (before.name === after.name) return score >= (small ? 0.9 : 0.7) ? score + 0.4 : 0;
  // A method that became a class of its own leaves its name to the class.
  const name = Math.max(nameSimilarity(before.name, after.name), nameSimilarity(before.name, after.owner!.name));
  const total = score + 0.4 * name;
  return total >= (small ? 1.55 : 1) ? total : 0;
}

function fieldLikeness(before: Element, after: Element, { inherits, knows, company, unique }: Tie): number {
  const [a, b] = [contentOf(before), contentOf(after)];
  const value = a.total + b.total > 0 ? dice(a, b) : 0.5;
  if (before.name !== after.name) return value === 1 && a.total > 2 && company && sameType(before, after) ? 1 : 0;
  const type = nameSimilarity(erasure(declaredType(before)), erasure(declaredType(after)));
  if (type < (company ? 0.6 : 1) || before.name === 'serialVersionUID') return 0;
  if (!knows && !company && !(unique && (value === 1 || wordsIn(before.name).length > 1))) return 0;
  if (a.total > 0 && b.total > 0 && value < 0.5 && !inherits && !company) return 0;
  return 0.6 + 0.5 * value + (inherits ? 0.8 : 0) + (company ? 0.5 : 0) + (knows ? 0.25 : 0);
}
