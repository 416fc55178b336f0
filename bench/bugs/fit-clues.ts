import { confidences } from '../../src/history/bugs/ranking.ts';

const STEPS = 3000;
const RATE = 0.3;
const RIDGE = 1;

/** The suspects of one fix: their clues, and which of them are its true causes. */
export interface Lineup {
  clues: number[][];
  guilty: boolean[];
}

export function logOdds(weights: readonly number[], clues: readonly number[]): number {
  return clues.reduce((sum, value, at) => sum + value * weights[at + 1]!, weights[0]!);
}

/** A conditional logit by gradient descent. The first weight is the base, which the ridge spares. */
export function fitClues(lineups: readonly Lineup[]): number[] {
  let weights = [0, ...lineups.flatMap(({ clues }) => clues)[0]!.map(() => 0)];
  for (let step = 0; step < STEPS; step++) {
    const gradient = weights.map((weight, at) => (at > 0 ? RIDGE * weight : 0));
    for (const { clues, guilty } of lineups) {
      const causes = guilty.filter(Boolean).length;
      for (const [suspect, confidence] of confidences(clues.map((row) => logOdds(weights, row))).entries()) {
        const error = confidence - (guilty[suspect] ? 1 / causes : 0);
        gradient[0]! += error;
        for (let at = 1; at < weights.length; at++) gradient[at]! += error * clues[suspect]![at - 1]!;
      }
    }
    weights = weights.map((weight, at) => weight - (RATE * gradient[at]!) / lineups.length);
  }
  return weights;
}
