import { groupBy } from '../../collections.ts';
import { highest } from '../../totals.ts';
import { BASE, CLUES, type SuspectFacts } from './clues.ts';
import type { StaleName } from './stale-names.ts';
import type { Cause, Origin } from './types.ts';

/** The confidence from which a cause is asserted. The threshold that gives the best F1 is about half of that F1. */
export const ASSERTED = 0.25;
/** Below this, a suspect is listed only if it wrote a line at the place of the fix. */
const WORTH_LISTING = 0.01;
/**
 * By these log-odds, a commit that the fix's message blames leads all others. It is set by hand, because the benchmark
 * that fits the other weights hides messages.
 */
const NAMED_LEAD = 2.5;
/**
 * The same for a commit that left a name stale, also set by hand. One that the fix follows is as sure as a named one,
 * unless the file took up the old name only later. A name that the fix merely drops is enough only without a rival.
 */
const STALE_LEAD = { followed: NAMED_LEAD, usedLater: -1.5, dropped: -0.5 };

/** Suspects compete with each other, and with the chance that the cause is none of them. */
export function confidences(logOdds: readonly number[]): number[] {
  const odds = logOdds.map(Math.exp);
  const total = odds.reduce((sum, value) => sum + value, 1);
  return odds.map((value) => value / total);
}

/** Takes the value of each of `CLUES`. */
export function logOddsOf(values: readonly number[]): number {
  return CLUES.reduce((sum, { weight }, at) => sum + weight * values[at]!, BASE);
}

export function rankSuspects(
  suspectFacts: readonly SuspectFacts[],
  named: readonly string[][] = [],
  stale: readonly StaleName[] = [],
): Origin {
  const byClues = suspectFacts.map((facts) => logOddsOf(CLUES.map((clue) => clue.value(facts))));
  const best = byClues.reduce((most, value) => Math.max(most, value), 0);
  const blamed = named.map((commits) => likeliestOf(commits, suspectFacts, byClues));
  const staleBy = groupBy(stale, ({ commit }) => commit);
  const logOdds = byClues.map((value, at) => {
    const { commit: id, files } = suspectFacts[at]!.suspect;
    const leads = blamed.includes(id) ? [NAMED_LEAD] : (staleBy.get(id) ?? []).map(leadOf);
    // The clues say nothing of a commit that no line leads to.
    return Math.max(files.length > 0 || leads.length === 0 ? value : -Infinity, ...leads.map((lead) => best + lead));
  });
  const causes = confidences(logOdds)
    .map((confidence, at) => causeOf(suspectFacts[at]!, confidence, staleBy))
    .filter(({ confidence, lines }) => confidence >= WORTH_LISTING || lines.length > 0)
    .sort((a, b) => b.confidence - a.confidence);
  return {
    inducing: causes.filter(({ confidence }) => confidence >= ASSERTED),
    candidates: causes.filter(({ confidence }) => confidence < ASSERTED),
  };
}

/** The clues choose among the commits of one pull request, and one that a line leads to goes first. */
function likeliestOf(
  commits: readonly string[],
  facts: readonly SuspectFacts[],
  logOdds: number[],
): string | undefined {
  const own = facts
    .map(({ suspect }, at) => ({ suspect, value: logOdds[at]! }))
    .filter(({ suspect }) => commits.includes(suspect.commit));
  const traced = own.filter(({ suspect }) => suspect.files.length > 0);
  return highest(traced.length > 0 ? traced : own, ({ value }) => value)?.suspect.commit;
}

function leadOf({ followed, usedThen }: StaleName): number {
  if (!followed) return STALE_LEAD.dropped;
  return usedThen ? STALE_LEAD.followed : STALE_LEAD.usedLater;
}

function causeOf({ suspect }: SuspectFacts, confidence: number, staleBy: Map<string, StaleName[]>): Cause {
  const { commit, deleted, adjacent, files, classes, methods } = suspect;
  const declarations = staleBy.get(commit)?.flatMap(({ lines }) => lines) ?? [];
  const lines = new Map(
    [...declarations, ...(deleted.length > 0 ? deleted : adjacent)].map((place) => [
      `${place.line} ${place.path}`,
      place,
    ]),
  );
  return { commit, confidence, lines: [...lines.values()], files, classes, methods };
}
