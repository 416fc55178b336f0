import { boostedLogOdds } from '../learning/boosting.ts';
import { type Logistic, predictLogistic, trainLogistic } from '../learning/logistic.ts';
import { logit, sigmoid } from '../learning/odds.ts';
import type { Examples, Rows } from '../learning/types.ts';
import { worthCiting } from '../risk/evidence.ts';
import type { Level } from './code.ts';
import { labelsOf, MIN_DEFECTIVE, pool, sample } from './examples.ts';
import { learnedRows } from './features/learned.ts';
import type { Profile } from './features/profiles.ts';
import type { ShippedModel } from './shipped.ts';
import type { Study } from './study.ts';
import { DAY, YEAR } from './time.ts';

/** With this many defective examples, the project's own model would weigh as much as the shipped one. */
const EVEN_WEIGHT = 1000;
const RIDGE = 50;
/** The project's pace of fixes is read from its last two years, and the usual pace counts as half a year more. */
const PACE_YEARS = 2;
const PRIOR_YEARS = 0.5;

/**
 * The learned combiner. The shipped models and one of the project's own put the entries in order; the project's recent
 * pace of fixes then sets how many of them are expected to need one.
 */
export function probabilities({ target, lessons }: Study, level: Level, shipped: ShippedModel): number[] {
  const { linear, trees, usualRate, perRecentFix } = shipped[level];
  const rows = learnedRows(target[level]);
  const logOdds = linearLogOdds(linear, rows).map((value, row) => (value + boostedLogOdds(trees, rows[row]!)) / 2);

  // On validation releases a project's own model helped with files and classes, and not with methods.
  const examples = pool(
    (level === 'methods' ? [] : lessons).map((lesson) => {
      const table = learnedRows(lesson[level]);
      return sample(labelsOf(lesson, lesson.defects, level), (row) => table[row]!);
    }),
  );
  const defective = examples.labels.filter(Boolean).length;
  if (defective >= MIN_DEFECTIVE) {
    const weight = defective / (defective + EVEN_WEIGHT);
    for (const [row, own] of linearLogOdds(trainLinear(examples), rows).entries())
      logOdds[row]! += weight * (own - logOdds[row]!);
  }

  const { fixed, years } = recentPace(target[level]);
  const rate = ((perRecentFix * fixed) / rows.length + usualRate * PRIOR_YEARS) / (years + PRIOR_YEARS);
  return withMean(logOdds, Math.min(rate, 0.5));
}

export function trainLinear(examples: Examples): Logistic {
  return trainLogistic(examples, { ridge: RIDGE });
}

/** How many entries were fixed in each recent year, summed, and how many years the history covers. */
export function recentPace(profiles: Profile[]): { fixed: number; years: number } {
  let fixed = 0;
  let age = 0;
  for (const { activity, time } of profiles) {
    const yearsAgo = activity.fixes.filter(worthCiting).map((fix) => Math.floor((time - fix.time) / YEAR));
    fixed += new Set(yearsAgo.filter((years) => years < PACE_YEARS)).size;
    age = Math.max(age, activity.age * DAY);
  }
  return { fixed, years: Math.min(PACE_YEARS, age / YEAR) };
}

function linearLogOdds({ coefficients }: Pick<Logistic, 'coefficients'>, rows: Rows): number[] {
  return predictLogistic({ intercept: 0, coefficients }, rows).map(logit);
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
