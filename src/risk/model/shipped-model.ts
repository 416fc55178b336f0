import { readFileSync } from 'node:fs';
import { type Boosting, boostedLogOdds } from '../../learning/boosting.ts';
import { type Calibration, calibrate } from '../../learning/calibration.ts';
import { type Forest, predictForest } from '../../learning/forest.ts';
import { predictLogistic } from '../../learning/logistic.ts';
import { logit, sigmoid } from '../../learning/odds.ts';
import type { Rows } from '../../learning/types.ts';
import { packagePath } from '../../package-path.ts';
import type { Features } from '../features/features.ts';
import type { Scales } from './levels.ts';

/** A forest and boosted trees for bugs of any kind, and a linear model for regressions, joined in log-odds. */
export interface Ensemble {
  /** Names of features. */
  columns: string[];
  /** Each column's median, which stands in for a value that is unknown. */
  typical: number[];
  forest: Forest;
  boosting: Boosting;
  /** Confirmed regressions are too few to grow trees on. */
  regressions: { terms: Term[]; coefficients: number[]; intercept: number };
}

/** The logarithm of a column's value, which counts up to a limit. */
export type Term = [column: number, limit: number];

/** What is learnt once, from other projects. See models/README.md. */
export interface ShippedModel extends Ensemble {
  /** A hash of the rest, which names everything cached from it. */
  id: string;
  calibration: Calibration;
  /** From one commit's probability to that of several commits with the same features. */
  net: Calibration;
  scales: Scales;
  /** Over `lineRows`: the odds that a line is a blamed one of its commit, and not one of the others. */
  lines: Boosting;
}

/** A larger share ranks regressions better, and the bugs of new code worse. */
const REGRESSION_SHARE = 0.4;

export const SHIPPED_MODEL_PATH = 'models/commit.json';

let loaded: ShippedModel | undefined;

export function shippedModel(): ShippedModel {
  loaded ??= JSON.parse(readFileSync(packagePath(SHIPPED_MODEL_PATH), 'utf8')) as ShippedModel;
  return loaded;
}

export function rowOf(
  { columns, typical }: Pick<Ensemble, 'columns' | 'typical'>,
  features: Partial<Features>,
): number[] {
  return columns.map((name, column) => features[name] ?? typical[column]!);
}

export function termsOf(terms: readonly Term[], row: readonly number[]): number[] {
  return terms.map(({ 0: column, 1: limit }) => {
    const value = row[column]!;
    return Math.sign(value) * Math.log1p(Math.min(limit, Math.abs(value)));
  });
}

export function ensembleScores({ forest, boosting, regressions }: Ensemble, rows: Rows): number[] {
  const votes = predictForest(forest, rows);
  const breaking = predictLogistic(
    regressions,
    rows.map((row) => termsOf(regressions.terms, row)),
  );
  return rows.map((row, at) => {
    const trees = (boostedLogOdds(boosting, row) + logit(0.002 + 0.996 * votes[at]!)) / 2;
    return sigmoid((1 - REGRESSION_SHARE) * trees + REGRESSION_SHARE * logit(breaking[at]!));
  });
}

/** From the probability of a commit with the same features, in the same repository. */
export function netProbability(net: Calibration, probability: number, commits: number): number {
  return commits < 2 ? probability : calibrate(net, probability);
}

export function shippedProbabilities(model: ShippedModel, rows: Rows): number[] {
  return ensembleScores(model, rows).map((score) => calibrate(model.calibration, score));
}
