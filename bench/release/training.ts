import { median } from 'simple-statistics';
import { fitCalibration } from '../../src/learning/calibration.ts';
import { linear, trainLogistic } from '../../src/learning/logistic.ts';
import { baseRate, logit, sigmoid } from '../../src/learning/odds.ts';
import { LEVELS } from '../../src/release/code/code.ts';
import { pool } from '../../src/release/dataset/examples.ts';
import { LEARNED_FEATURES } from '../../src/release/features/learned.ts';
import { REGRESSION_FEATURES } from '../../src/release/features/regression.ts';
import { FACTORS, LEFT_OUT, withDefectOdds } from '../../src/release/impact/factors.ts';
import { type ImpactModel, trainImpact } from '../../src/release/impact/model.ts';
import { expectedRate } from '../../src/release/ranking/probabilities.ts';
import type { ShippedLevel, ShippedModel, ShippedRegression } from '../../src/release/ranking/shipped-model.ts';
import { sumOf } from '../../src/totals.ts';
import type { CaseRows } from './cases.ts';
import type { Table, Tables } from './tables.ts';

export type Standing = Omit<ShippedModel, 'regression'>;
export type ImpactKind = 'breakage' | 'surprise';

const FEWEST_DEFECTIVE = 5;
/** A release counts by the root of its defects, so that no project drowns the others. */
const TYPICAL_DEFECTIVE = 50;
const RIDGE = 100;
/** Of the gradient ascent for the order within a release. */
const STEPS = 300;
const STEP = 0.1;
const ORDER_RIDGE = 0.05;

export function trainStanding(releases: Tables[]): Standing {
  const [methods, classes, files] = LEVELS.map((level) => trainLevel(releases.map((each) => each[level])));
  const [breakage, surprise] = (['breakage', 'surprise'] as const).map((kind) => trainImpactOn(releases, kind, files!));
  return { methods: methods!, classes: classes!, files: files!, breakage: breakage!, surprise: surprise! };
}

export function impactRows({ impact }: Tables, files: ShippedLevel): number[][] {
  return withDefectOdds(impact.factors, impact.learned, files);
}

/** `factors` can leave out the last ones. */
export function trainImpactOn(
  releases: Tables[],
  kind: ImpactKind,
  files: ShippedLevel,
  factors = FACTORS,
): ImpactModel {
  const labelled = releases.filter(({ impact }) => impact[kind]);
  const rows = labelled.flatMap((release) => impactRows(release, files));
  const labels = labelled.flatMap(({ impact }) => impact[kind]!);
  return trainImpact({ rows, labels }, factors, { first: 'defect_odds', leftOut: LEFT_OUT[kind] });
}

export function trainLevel(all: Table[]): ShippedLevel {
  const tables = all.filter(({ defective }) => defective >= FEWEST_DEFECTIVE);
  const examples = tables.map(({ learned: { rows, labels, weights }, defective }) => {
    // With each release's own rate of defects as a column, the others learn only the order within a release.
    const rate = logit(baseRate(labels, weights));
    const share = Math.sqrt(TYPICAL_DEFECTIVE / defective);
    return { rows: rows.map((row) => [...row, rate]), labels, weights: weights.map((weight) => weight * share) };
  });
  const { coefficients } = trainLogistic(pool(examples), { ridge: RIDGE });

  const paper = pool(tables.map((table) => table.paper));
  const balance = 1 / baseRate(paper.labels) - 1;
  const weights = paper.labels.map((label) => (label ? balance : 1));
  const direct = trainLogistic({ ...paper, weights }, { ridge: 1000 });
  return {
    weights: Object.fromEntries(Object.keys(LEARNED_FEATURES).map((name, column) => [name, coefficients[column]!])),
    ...trainRate(all),
    direct: { intercept: direct.intercept, coefficients: direct.coefficients },
  };
}

/** Scaled so that the training releases are expected to have as many defects as they had. */
export function trainRate(all: Table[]): Pick<ShippedLevel, 'usualRate' | 'perRecentFix'> {
  const observed = sumOf(all, (table) => table.fixedWithinAYear);
  const usualRate = median(all.map((table) => table.fixedWithinAYear / table.pace.entries));
  const perRecentFix = observed / sumOf(all, ({ pace }) => pace.fixed / pace.years || 0);
  const scale = observed / sumOf(all, ({ pace }) => pace.entries * expectedRate(pace, { usualRate, perRecentFix }));
  return { usualRate: usualRate * scale, perRecentFix: perRecentFix * scale };
}

/**
 * Conditional logistic regression: which of a release's changed methods held its confirmed regression. It learns
 * nothing from how risky a release is as a whole. A release counts by the root of its regressions' methods.
 */
function trainOrder(cases: CaseRows[]): number[] {
  const releases = cases.map(({ methods }) => methods).filter((methods) => methods.some(({ confirmed }) => confirmed));
  let weights = Object.keys(REGRESSION_FEATURES).map(() => 0);
  for (let step = 0; step < STEPS; step++) {
    const gradient = weights.map((weight) => -ORDER_RIDGE * weight);
    for (const methods of releases) {
      const odds = linear(
        weights,
        methods.map(({ row }) => row),
      ).map(Math.exp);
      const [total, broken] = [sumOf(odds, Number), sumOf(methods, ({ confirmed }) => confirmed)];
      for (const [at, { row, confirmed }] of methods.entries()) {
        const residual = (Number(confirmed) - (broken * odds[at]!) / total) / Math.sqrt(broken) / releases.length;
        for (let column = 0; column < row.length; column++) gradient[column]! += residual * row[column]!;
      }
    }
    weights = weights.map((weight, column) => weight + STEP * gradient[column]!);
  }
  return weights;
}

/** Confirmed regressions give the order. They are few, so traced fixes join them to give the scale. */
export function trainRegression(cases: CaseRows[]): ShippedRegression {
  const isBroken = ({ confirmed, traced }: CaseRows['methods'][number]): number => Number(confirmed || traced);
  const order = trainOrder(cases);
  const all = cases.flatMap(({ methods }) => methods);
  const scores = linear(
    order,
    all.map(({ row }) => row),
  ).map(sigmoid);
  const { slope, intercept } = fitCalibration(scores, all.map(isBroken));
  return {
    intercept,
    weights: Object.fromEntries(Object.keys(REGRESSION_FEATURES).map((name, column) => [name, slope * order[column]!])),
  };
}
