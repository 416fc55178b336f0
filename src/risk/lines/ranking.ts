import { linesToReview } from '../../changes/review-lines.ts';
import type { Change, Place } from '../../changes/types.ts';
import { boostedLogOdds } from '../../learning/boosting.ts';
import { sumOf } from '../../totals.ts';
import { type ShippedModel, shippedModel } from '../model/shipped-model.ts';
import type { RankedLine } from '../types.ts';
import { lineRows } from './features.ts';

export interface LineShare extends Place {
  /** Index into `Change.elements`, or -1. */
  element: number;
  share: number;
}

/** Shares a change's risk among its added production lines that need review. The shares add up to 1. */
export function lineShares(change: Change, model: Pick<ShippedModel, 'lines'> = shippedModel()): LineShare[] {
  const review = linesToReview(change);
  const odds = lineRows(change, review).map((row) => Math.exp(boostedLogOdds(model.lines, row)));
  const total = sumOf(odds, (each) => each);
  return review.added.map(({ path, line, element }, at) => ({ path, line, element, share: odds[at]! / total }));
}

/** Riskiest first. */
export function rankLines(shares: LineShare[], probability: number): RankedLine[] {
  return shares
    .map(({ path, line, share }) => ({ path, line, score: share * probability }))
    .sort((a, b) => b.score - a.score);
}
