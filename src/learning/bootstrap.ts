import { quantile } from 'simple-statistics';
import { resample, seededRandom } from './random.ts';

/** A figure with its 95% bootstrap interval. */
export interface Estimate {
  value: number;
  low: number;
  high: number;
}

const RESAMPLES = 200;

/** Percentile intervals for several figures at once. Resamples on which a figure is undefined do not count for it. */
export function bootstrap<Item, Name extends string>(
  items: readonly Item[],
  measure: (sample: readonly Item[]) => Record<Name, number>,
): Record<Name, Estimate> {
  const random = seededRandom(1);
  const draws = Array.from({ length: RESAMPLES }, () =>
    measure(resample(items.length, random).map((at) => items[at]!)),
  );
  const estimates = Object.entries<number>(measure(items)).map(([name, value]) => {
    const values = draws.map((draw) => draw[name as Name]).filter(Number.isFinite);
    const [low, high] = values.length > 0 ? quantile(values, [0.025, 0.975]) : [value, value];
    return [name, { value, low, high }];
  });
  return Object.fromEntries(estimates);
}
