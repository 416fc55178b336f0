import { median } from 'simple-statistics';
import { pruneCollinear } from '../../learning/collinearity.ts';
import { predictLogistic, trainLogistic } from '../../learning/logistic.ts';
import { auc, cuts } from '../../learning/measures.ts';
import type { Examples, Rows } from '../../learning/types.ts';
import type { FactorEffect } from '../types.ts';

/** A logistic model on log scale. Plain data. */
export interface ImpactModel {
  intercept: number;
  /** Of the factors that survived pruning. */
  weights: Record<string, number>;
  threshold: number;
  devianceExplained: number;
  factors: FactorEffect[];
}

/** A factor stays if it lowers the deviance by this much, which is p < 0.1. */
const SIGNIFICANT = 2.706;

export interface FactorChoice {
  /** Goes in before the others, untested. With a few dozen examples, a chance pattern would often displace it. */
  first?: string;
  leftOut?: string;
}

function logs(rows: Rows, columns: number[]): Rows {
  return rows.map((row) => columns.map((column) => Math.log1p(row[column]!)));
}

/** `names` are those of the rows' columns. */
export function predictImpact({ intercept, weights }: ImpactModel, rows: Rows, names: readonly string[]): number[] {
  const columns = Object.keys(weights).map((name) => names.indexOf(name));
  return predictLogistic({ intercept, coefficients: Object.values(weights) }, logs(rows, columns));
}

/** Logistic regression on log scale. Of two correlated factors, the one that ranks better alone stays. */
export function trainImpact(
  { rows, labels }: Examples,
  names: readonly string[],
  { first, leftOut }: FactorChoice = {},
): ImpactModel {
  const strengths = names.map((name, column) => {
    const values = rows.map((row) => row[column]!);
    return name === first ? 1 : Math.abs(auc(values, labels) - 0.5);
  });
  const preference = [...names.keys()]
    .filter((column) => names[column] !== leftOut)
    .sort((a, b) => strengths[b]! - strengths[a]!);

  const kept: { column: number; gain: number }[] = [];
  let columns: number[] = [];
  let model = trainLogistic({ rows: logs(rows, []), labels });
  for (const column of pruneCollinear(logs(rows, [...names.keys()]), preference)) {
    const wider = trainLogistic({ rows: logs(rows, [...columns, column]), labels });
    if (names[column] !== first && model.deviance - wider.deviance < SIGNIFICANT) continue;
    kept.push({ column, gain: model.deviance - wider.deviance });
    [model, columns] = [wider, [...columns, column]];
  }

  const predict = (table: Rows): number[] => predictLogistic(model, logs(table, columns));
  const medians = names.map((_, column) => median(rows.map((row) => row[column]!)));
  const factors = kept.map(({ column, gain }) => {
    // Doubling a median of 0 would show no effect, so such a factor goes from 0 to 1 instead.
    const [standard, doubled] = predict([medians, medians.with(column, 2 * medians[column]! || 1)]);
    return { factor: names[column]!, devianceExplained: gain / model.nullDeviance, doubling: doubled! / standard! - 1 };
  });
  const devianceExplained = 1 - model.deviance / model.nullDeviance;
  const weights = Object.fromEntries(columns.map((column, at) => [names[column]!, model.coefficients[at]!]));
  return {
    intercept: model.intercept,
    weights,
    threshold: equalErrorThreshold(predict(rows), labels),
    devianceExplained,
    factors,
  };
}

/** Where the share of clean files flagged (type I error) meets the share of defective files missed (type II). */
export function equalErrorThreshold(scores: readonly number[], labels: readonly number[]): number {
  const all = cuts(scores, labels);
  const { positives, negatives } = all.at(-1)!;
  return all.find((cut) => cut.negatives / negatives >= 1 - cut.positives / positives)!.threshold;
}
