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
/** In a tiny project, one fix says little about the rate. */
const PRIOR_ENTRIES = 50;

/** How many entries were fixed in each recent year, summed, and how many years the history covers. */
export interface Pace {
  fixed: number;
  years: number;
  entries: number;
}

/**
 * The learned combiner, for all of one level of a release. The shipped model puts the entries in order; the project's
 * recent pace of fixes then sets how many of them are expected to need one.
 */
export function probabilities(profiles: Profile[], model: ShippedLevel): number[] {
  return withMean(relativeLogOdds(profiles, model), expectedRate(recentPace(profiles), model));
}

/** The share of the entries that is expected to need a fix within a year. */
export function expectedRate(
  { fixed, years, entries }: Pace,
  model: Pick<ShippedLevel, 'usualRate' | 'perRecentFix'>,
): number {
  const prior = PRIOR_YEARS * (entries + PRIOR_ENTRIES);
  return Math.min(0.5, (model.perRecentFix * fixed + model.usualRate * prior) / (years * entries + prior));
}

/** The log-odds of a bug in each entry, less those of the release's typical entry. */
export function relativeLogOdds(profiles: Profile[], model: ShippedLevel): number[] {
  return logOddsOf(learnedRows(profiles), model);
}

export function logOddsOf(learned: number[][], { weights }: ShippedLevel): number[] {
  const coefficients = Object.keys(LEARNED_FEATURES).map((name) => weights[name]!);
  return linear(coefficients, learned);
}

export function recentPace(profiles: Profile[]): Pace {
  let fixed = 0;
  let age = 0;
  for (const { activity, time } of profiles) {
    age = Math.max(age, activity.age * DAY);
    if (activity.fixes.length === 0) continue;
    const yearsAgo = activity.fixes.filter(worthCiting).map((fix) => Math.floor((time - fix.time) / YEAR));
    fixed += new Set(yearsAgo.filter((years) => years < PACE_YEARS)).size;
  }
  return { fixed, years: Math.min(PACE_YEARS, age / YEAR), entries: profiles.length };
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
