import { type Boosting, boostedLogOdds, trainBoosting } from '../learning/boosting.ts';
import { type Calibration, calibrate, fitCalibration, UNCALIBRATED } from '../learning/calibration.ts';
import { deviance } from '../learning/logistic.ts';
import { logit, sigmoid } from '../learning/odds.ts';
import type { ScoredRow } from './rows.ts';
import { highest, sumOf } from './tally.ts';

/** A past commit that is old enough to learn from. */
export interface Example extends ScoredRow {
  buggy: boolean;
  weight: number;
}

/** How a repository departs from the shipped model. Plain data. */
export interface OwnModel {
  /** Brings the shipped probability to this repository's rate of bugs. */
  calibration: Calibration;
  /** Trees fitted to what the calibrated shipped model gets wrong here. */
  correction: Boosting;
  /** How far the back-test justifies the correction, from 0 to 1. */
  weight: number;
}

export const NO_OWN_MODEL: OwnModel = { calibration: UNCALIBRATED, correction: { bias: 0, trees: [] }, weight: 0 };

/** With fewer, it is likelier that the repository's fixes cannot be recognised than that it has no bugs. */
export const FEWEST_BUGGY = 10;
const FEWEST_BUGGY_FOR_TREES = 20;
const HALF_LIFE_EXAMPLES = 300;
const TREES = { trees: 40, maxDepth: 3, learningRate: 0.08, columnShare: 0.15 };
/** The fall in deviance that the back-test must show; chance alone gives this one time in twenty. */
const SIGNIFICANT = 2.7;

/** Takes examples oldest first. */
export function fitOwnModel(examples: Example[]): OwnModel {
  if (buggyCount(examples) < FEWEST_BUGGY) return NO_OWN_MODEL;
  const calibration = recentCalibration(examples);
  const weight = backTest(examples);
  return { calibration, correction: weight > 0 ? trainCorrection(examples) : NO_OWN_MODEL.correction, weight };
}

export function ownProbability({ calibration, correction, weight }: OwnModel, { row, shipped }: ScoredRow): number {
  return sigmoid(logit(calibrate(calibration, shipped)) + weight * boostedLogOdds(correction, row));
}

/** Trains on the older two thirds, and returns the weight that serves the newest third best. */
function backTest(examples: Example[]): number {
  const older = examples.slice(0, Math.floor((2 * examples.length) / 3));
  const newer = examples.slice(older.length);
  if (buggyCount(older) < FEWEST_BUGGY_FOR_TREES || buggyCount(newer) < FEWEST_BUGGY) return 0;
  const model = { calibration: plainCalibration(older), correction: trainCorrection(older) };
  const [labels, weights] = [labelsOf(newer), weightsOf(newer)];
  const losses = [0, 0.25, 0.5, 0.75, 1].map((weight) => {
    const scores = newer.map((example) => ownProbability({ ...model, weight }, example));
    // Recalibrated, so that only a better order counts, and not a drift in the rate of bugs.
    const calibration = fitCalibration(scores, labels, { weights });
    const probabilities = scores.map((score) => calibrate(calibration, score));
    return { weight, loss: deviance(probabilities, labels, weights) };
  });
  const best = highest(losses, ({ loss }) => -loss)!;
  return losses[0]!.loss - best.loss > SIGNIFICANT ? best.weight : 0;
}

function trainCorrection(examples: Example[]): Boosting {
  const calibration = plainCalibration(examples);
  const offsets = examples.map(({ shipped }) => logit(calibrate(calibration, shipped)));
  const rows = examples.map(({ row }) => row);
  return trainBoosting({ rows, labels: labelsOf(examples), weights: weightsOf(examples) }, { ...TREES, offsets });
}

function recentCalibration(examples: Example[]): Calibration {
  const weights = examples.map(({ weight }, at) => weight * 2 ** ((at - examples.length) / HALF_LIFE_EXAMPLES));
  return plainCalibration(examples, weights);
}

function plainCalibration(examples: Example[], weights = weightsOf(examples)): Calibration {
  const scores = examples.map(({ shipped }) => shipped);
  return fitCalibration(scores, labelsOf(examples), { weights, strength: 5 });
}

function labelsOf(examples: Example[]): number[] {
  return examples.map(({ buggy }) => Number(buggy));
}

function weightsOf(examples: Example[]): number[] {
  return examples.map(({ weight }) => weight);
}

export function buggyCount(examples: { buggy: boolean }[]): number {
  return sumOf(examples, ({ buggy }) => buggy);
}
