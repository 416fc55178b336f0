import { type Calibration, calibrate, UNCALIBRATED } from '../../learning/calibration.ts';
import { sumOf } from '../../totals.ts';

/** A past commit that is old enough to learn from. */
export interface Example {
  /** Its probability by the shipped model. */
  shipped: number;
  buggy: boolean;
  weight: number;
}

/** With fewer, it is likelier that the repository's fixes cannot be recognised than that it has no bugs. */
export const FEWEST_BUGGY = 10;
const HALF_LIFE_EXAMPLES = 300;
/** About how many bugs it takes to move halfway from the shipped rate. */
const PRIOR_STRENGTH = 5;
const STEPS = 8;

/**
 * Shifts the shipped log-odds to a repository's own rate of bugs, from examples oldest first. One number is all that its
 * few, noisy labels support: a fitted slope, or trees of its own, ranked its later commits worse.
 */
export function recalibration(examples: Example[]): Calibration {
  if (buggyCount(examples) < FEWEST_BUGGY) return UNCALIBRATED;
  const weights = examples.map(({ weight }, at) => weight * 2 ** ((at - examples.length) / HALF_LIFE_EXAMPLES));
  let intercept = 0;
  for (let step = 0; step < STEPS; step++) {
    let [excess, curvature] = [-PRIOR_STRENGTH * intercept, PRIOR_STRENGTH];
    for (const [at, { shipped, buggy }] of examples.entries()) {
      const probability = calibrate({ slope: 1, intercept }, shipped);
      excess += weights[at]! * (Number(buggy) - probability);
      curvature += weights[at]! * probability * (1 - probability);
    }
    // Newton's method overshoots from far away.
    intercept += Math.max(-1, Math.min(1, excess / curvature));
  }
  return { slope: 1, intercept };
}

export function buggyCount(examples: { buggy: boolean }[]): number {
  return sumOf(examples, ({ buggy }) => buggy);
}
