import { readFileSync } from 'node:fs';
import { type Boosting, boostedLogOdds } from '../../learning/boosting.ts';
import { type Calibration, calibrate } from '../../learning/calibration.ts';
import { type Forest, predictForest } from '../../learning/forest.ts';
import { logit, sigmoid } from '../../learning/odds.ts';
import type { Rows } from '../../learning/types.ts';
import { packagePath } from '../../package-path.ts';
import type { Features } from '../features/features.ts';
import type { Scales } from './levels.ts';

/** A forest and boosted trees over the same columns, averaged in log-odds. */
export interface Ensemble {
  /** Names of features. */
  columns: string[];
  /** Each column's median, which stands in for a value that is unknown. */
  typical: number[];
  forest: Forest;
  boosting: Boosting;
}

/** What is learnt once, from other projects. See models/README.md. */
export interface ShippedModel extends Ensemble {
  /** A hash of the rest, which names everything cached from it. */
  id: string;
  calibration: Calibration;
  /** Turns the probability of a commit into that of a net change with the same features. */
  net: Calibration;
  scales: Scales;
  /** Over `lineRows`: the odds that a line is a blamed one of its commit, and not one of the others. */
  lines: Boosting;
}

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

export function ensembleScores({ forest, boosting }: Ensemble, rows: Rows): number[] {
  const votes = predictForest(forest, rows);
  return rows.map((row, at) => sigmoid((boostedLogOdds(boosting, row) + logit(0.002 + 0.996 * votes[at]!)) / 2));
}

export function shippedProbabilities(model: ShippedModel, rows: Rows): number[] {
  return ensembleScores(model, rows).map((score) => calibrate(model.calibration, score));
}
