import { BASE, CLUES, type SuspectFacts } from './clues.ts';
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

/** Suspects compete with each other, and with the chance that the cause is none of them. */
export function confidences(logOdds: readonly number[]): number[] {
  const odds = logOdds.map(Math.exp);
  const total = odds.reduce((sum, value) => sum + value, 1);
  return odds.map((value) => value / total);
}

export function rankSuspects(suspectFacts: readonly SuspectFacts[], named: readonly string[] = []): Origin {
  const byClues = suspectFacts.map((facts) => CLUES.reduce((sum, clue) => sum + clue.weight * clue.value(facts), BASE));
  const best = byClues.reduce((most, value) => Math.max(most, value), 0);
  const logOdds = byClues.map((value, at) => (named.includes(suspectFacts[at]!.commit.id) ? best + NAMED_LEAD : value));
  const causes = confidences(logOdds)
    .map((confidence, at) => causeOf(suspectFacts[at]!, confidence))
    .filter(({ confidence, lines }) => confidence >= WORTH_LISTING || lines.length > 0)
    .sort((a, b) => b.confidence - a.confidence);
  return {
    inducing: causes.filter(({ confidence }) => confidence >= ASSERTED),
    candidates: causes.filter(({ confidence }) => confidence < ASSERTED),
  };
}

function causeOf({ suspect }: SuspectFacts, confidence: number): Cause {
  const { commit, deleted, adjacent, files, classes, methods } = suspect;
  const lines = new Map(
    (deleted.length > 0 ? deleted : adjacent).map((place) => [`${place.line} ${place.path}`, place]),
  );
  return { commit, confidence, lines: [...lines.values()], files, classes, methods };
}
