import { groupBy } from '../../../collections.ts';
import type { Element } from '../../../java/source-file.ts';
import { link, unmatched } from '../link.ts';
import { type Candidate, candidates } from '../pairing.ts';
import { relationsIn } from '../relations.ts';
import type { Matching } from '../types.ts';
import { contentSimilarity, featuresOf } from './member-similarity.ts';
import { moveScore, SURE } from './move-score.ts';

/** A duplicate that scores this much was merged into a member that another has already moved to. */
const MERGED = 1.3;
/** A member that also changed its name must keep this much of its body. */
const MIN_RENAMED_CONTENT = 0.45;

export function matchSureMoves(matching: Matching): void {
  matchMoves(matching, SURE);
}

export function matchLikelyMoves(matching: Matching): void {
  matchMoves(matching, 0);
}

/** Pairs members that left one class with those that came into another. Fields follow the methods. */
function matchMoves(matching: Matching, least: number): void {
  for (const kind of ['method', 'field']) {
    const open = (all: Element[]): Element[] =>
      unmatched(matching, all).filter((each) => each.kind === kind && each.owner);
    const [olds, news] = [open(matching.removed), open(matching.added)];
    if (olds.length > 0 && news.length > 0) linkBest(matching, likelyMoves(matching, olds, news, least));
  }
}

function likelyMoves(matching: Matching, olds: Element[], news: Element[], least: number): Candidate<Element>[] {
  const relations = relationsIn(matching);
  const routes = routesIn(matching);
  const namesakes = groupBy([...olds, ...news], ({ name }) => name);
  const targets = groupBy(news, ({ signature }) => signature);

  function isUnique(before: Element, after: Element): boolean {
    if (before.name !== after.name) return false;
    // Several classes may each give up their copy of a method to one.
    const gathers = before.kind === 'method' && before.signature === after.signature;
    return (gathers && targets.get(after.signature)!.length === 1) || namesakes.get(before.name)!.length === 2;
  }

  return candidates(olds, news, featuresOf, (before, after) => {
    const [from, to] = [before.owner!, after.owner!];
    if (matching.partners.get(from) === to || before.header.form !== after.header.form) return 0;
    if (before.name !== after.name && (least > 0 || contentSimilarity(before, after) < MIN_RENAMED_CONTENT)) return 0;
    const inherits = relations.inherits(from, to) || relations.inherits(to, from);
    const score = moveScore(before, after, {
      inherits,
      knows: inherits || relations.eitherKnows(from, to),
      othersMoved: !!routes.get(from)?.has(to),
      unique: isUnique(before, after),
    });
    return score >= least ? score : 0;
  });
}

/** Several members may go into one, and one into several subclasses, but only one from or to each class. */
function linkBest(matching: Matching, found: Candidate<Element>[]): void {
  const relations = relationsIn(matching);
  const reached = new Map<Element, Set<Element>>();
  for (const { before, after, score } of found.sort((a, b) => b.score - a.score)) {
    const [from, to] = [before.owner!, after.owner!];
    const [targets, sources] = [reached.get(before), reached.get(after)];
    if ((targets && sources) || targets?.has(to) || sources?.has(from)) continue;
    const duplicate =
      before.name === after.name &&
      score >= MERGED &&
      (relations.eitherKnows(from, to) || contentSimilarity(before, after) === 1);
    if (sources && !duplicate && !relations.inherits(from, to)) continue;
    if (targets && !relations.inherits(to, from)) continue;
    link(matching, before, after);
    reached.set(before, (targets ?? new Set()).add(to));
    reached.set(after, (sources ?? new Set()).add(from));
  }
}

/** For each class, those that have taken over some of its members. */
function routesIn({ pairs }: Matching): Map<Element | null, Set<Element | null>> {
  const routes = new Map<Element | null, Set<Element | null>>();
  for (const { before, after, moved } of pairs) {
    if (moved) routes.set(before.owner, (routes.get(before.owner) ?? new Set()).add(after.owner));
  }
  return routes;
}
