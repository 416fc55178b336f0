import type { Change, Place } from '../changes/types.ts';
import { predictBoosting } from '../learning/boosting.ts';
import { lineRows } from './line-features.ts';
import { reviewOf } from './review.ts';
import { type ShippedModel, shippedModel } from './shipped-model.ts';
import { sumOf } from './tally.ts';

export interface LineShare extends Place {
  /** Index into `Change.elements`, or -1. */
  element: number;
  share: number;
}

/** Shares a change's risk among its added production lines that need review. The shares add up to 1. */
export function lineShares(change: Change, model: Pick<ShippedModel, 'lines'> = shippedModel()): LineShare[] {
  const review = reviewOf(change);
  const chances = predictBoosting(model.lines, lineRows(change, review));
  const total = sumOf(chances, (chance) => chance);
  return review.added.map(({ path, line, element }, at) => ({ path, line, element, share: chances[at]! / total }));
}
