// The weights for src/history/bugs/clues.ts, from the cases that `origins.ts tuning` extracted.
// Usage: tsx bench/bugs/fit-clues.ts
import { CLUES } from '../../src/history/bugs/clues.ts';
import { confidences } from '../../src/history/bugs/ranking.ts';
import { type Lineup, readLineups } from './lineups.ts';

const STEPS = 1000;
const RATE = 0.5;
const MOMENTUM = 0.9;
const RIDGE = 1;
/** A repository with more cases than this counts for less than their number. */
const FULL_CASES = 50;

/** One cause with many fixes, or one repository with many causes, must not decide the weights. */
function importanceOf({ repository, causes }: Lineup, all: readonly Lineup[]): number {
  const own = all.filter((other) => other.repository === repository);
  const repeats = own.filter((other) => other.causes[0] === causes[0]).length;
  return Math.sqrt(Math.min(1, FULL_CASES / own.length) / repeats);
}

/** A conditional logit by gradient descent. The first weight is the base, which the ridge spares. */
function fitClues(lineups: readonly Lineup[]): number[] {
  const importance = lineups.map((lineup) => importanceOf(lineup, lineups));
  const weights = [0, ...CLUES.map(() => 0)];
  const velocity = weights.map(() => 0);
  for (let step = 0; step < STEPS; step++) {
    const gradient = weights.map((weight, at) => (at > 0 ? RIDGE * weight : 0));
    for (const [row, { suspects, causes }] of lineups.entries()) {
      const found = suspects.filter(({ commit }) => causes.includes(commit)).length;
      const logOdds = suspects.map(({ clues }) =>
        clues.reduce((sum, x, at) => sum + x * weights[at + 1]!, weights[0]!),
      );
      for (const [suspect, confidence] of confidences(logOdds).entries()) {
        const { commit, clues } = suspects[suspect]!;
        const error = importance[row]! * (confidence - (causes.includes(commit) ? 1 / found : 0));
        gradient[0]! += error;
        for (let at = 1; at < weights.length; at++) gradient[at]! += error * clues[at - 1]!;
      }
    }
    for (const at of weights.keys()) {
      velocity[at] = MOMENTUM * velocity[at]! - (RATE * gradient[at]!) / lineups.length;
      weights[at]! += velocity[at];
    }
  }
  return weights;
}

const names = ['base', ...CLUES.map(({ name }) => name)];
for (const [at, weight] of fitClues(readLineups('tuning')).entries()) console.log(`${weight.toFixed(2)} ${names[at]}`);
