import { predictLogistic } from '../../learning/logistic.ts';
import type { ReleaseSnapshot } from '../dataset/snapshot.ts';
import type { Profile } from '../features/profiles.ts';
import { REGRESSION_FEATURES } from '../features/regression.ts';
import { relativeLogOdds } from './probabilities.ts';
import type { ShippedLevel, ShippedModel, ShippedRegression } from './shipped-model.ts';

export function isChanged({ activity }: Profile): boolean {
  return activity.releaseEdits.length > 0;
}

/** For each changed method, the chance that this release broke it. */
export function regressionChances(snapshot: ReleaseSnapshot, shipped: ShippedModel): Map<Profile, number> {
  const rows = regressionRows(snapshot, shipped.methods);
  const chances = predictRegressions(shipped.regression, [...rows.values()]);
  return new Map([...rows.keys()].map((method, row) => [method, chances[row]!]));
}

/** One row of `REGRESSION_FEATURES` for each changed method. */
export function regressionRows(snapshot: ReleaseSnapshot, model: ShippedLevel): Map<Profile, number[]> {
  const standing = relativeLogOdds(snapshot.methods, model);
  const columns = Object.values(REGRESSION_FEATURES);
  const rows = new Map<Profile, number[]>();
  for (const [at, method] of snapshot.methods.entries()) {
    if (isChanged(method))
      rows.set(
        method,
        columns.map((column) => column(method, snapshot, standing[at]!)),
      );
  }
  return rows;
}

export function predictRegressions({ intercept, weights }: ShippedRegression, rows: number[][]): number[] {
  const coefficients = Object.keys(REGRESSION_FEATURES).map((name) => weights[name]!);
  return predictLogistic({ intercept, coefficients }, rows);
}
