import { worthCiting } from '../../history/evidence/evidence.ts';
import { linear } from '../../learning/logistic.ts';
import { sigmoid } from '../../learning/odds.ts';
import { LEARNED_FEATURES, learnedRows } from '../features/learned.ts';
import type { Profile } from '../features/profiles.ts';
import { DAY, YEAR } from '../time.ts';
import type { ShippedLevel } from './shipped-model.ts';

/** The rate of fixes is measured over the last two years. Other projects' rate is a prior, worth half a year. */
const PACE_YEARS = 2;
const PRIOR_YEARS = 0.5;

/**
 * The learned combiner, for all of one level of a release. The shipped model puts the entries in order; the project's
 * recent pace of fixes then sets how many of them are expected to need one.
 */
export function probabilities(profiles: Profile[], model: ShippedLevel): number[] {
  const { fixed, years } = recentPace(profiles);
  const rate = ((model.perRecentFix * fixed) / profiles.length + model.usualRate * PRIOR_YEARS) / (years + PRIOR_YEARS);
  return withMean(relativeLogOdds(profiles, model), Math.min(rate, 0.5));
}

/** Against the release's typical entry. */
export function relativeLogOdds(profiles: Profile[], { weights }: ShippedLevel): number[] {
  const coefficients = Object.keys(LEARNED_FEATURES).map((name) => weights[name]!);
  return linear(coefficients, learnedRows(profiles));
}

/** How many entries were fixed in each recent year, summed, and how many years the history covers. */
export function recentPace(profiles: Profile[]): { fixed: number; years: number } {
  let fixed = 0;
  let age = 0;
  for (const { activity, time } of profiles) {
    age = Math.max(age, activity.age * DAY);
    if (activity.fixes.length === 0) continue;
    const yearsAgo = activity.fixes.filter(worthCiting).map((fix) => Math.floor((time - fix.time) / YEAR));
    fixed += new Set(yearsAgo.filter((years) => years < PACE_YEARS)).size;
  }
  return { fixed, years: Math.min(PACE_YEARS, age / YEAR) };
}

/** Shifts all log-odds alike, by bisection, until the probabilities have this mean. */
function withMean(logOdds: number[], mean: number): number[] {
  let shift = 0;
  for (let step = 16; step > 1e-4; step /= 2) {
    const total = logOdds.reduce((sum, value) => sum + sigmoid(value + shift), 0);
    shift += total > mean * logOdds.length ? -step : step;
  }
  return logOdds.map((value) => sigmoid(value + shift));
}
