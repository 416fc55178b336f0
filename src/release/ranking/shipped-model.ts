import { readFileSync } from 'node:fs';
import type { Logistic } from '../../learning/logistic.ts';
import { packagePath } from '../../package-path.ts';
import type { Level } from '../code/code.ts';
import type { ImpactModel } from '../impact/model.ts';

export interface ShippedLevel {
  /** Of each of `LEARNED_FEATURES`, in log-odds. */
  weights: Record<string, number>;
  /** The share of entries with a bug that is fixed within a year, and their number for each one fixed in a recent year. */
  usualRate: number;
  perRecentFix: number;
  /** Direct, for a project without earlier releases to learn it from. */
  direct: Pick<Logistic, 'intercept' | 'coefficients'>;
}

/** A logistic model of `REGRESSION_FEATURES`. */
export interface ShippedRegression {
  intercept: number;
  weights: Record<string, number>;
}

export interface ShippedModel extends Record<Level, ShippedLevel> {
  regression: ShippedRegression;
  /** For a project with too few examples of its own. */
  breakage: ImpactModel;
  surprise: ImpactModel;
}

export const RELEASE_MODEL_PATH = 'models/release.json';

let loaded: ShippedModel | undefined;

export function shippedModel(): ShippedModel {
  loaded ??= JSON.parse(readFileSync(packagePath(RELEASE_MODEL_PATH), 'utf8')) as ShippedModel;
  return loaded;
}
