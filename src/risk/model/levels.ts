import { quantile } from 'simple-statistics';
import type { FileKind } from '../../changes/types.ts';
import { meanOf } from '../../totals.ts';
import type { Assessment, Level, LevelMeaning, Thresholds } from '../types.ts';

export type ScoredLevel = Exclude<Level, 'not scored'>;

export const SCORED_LEVELS: readonly ScoredLevel[] = ['low', 'medium', 'high'];

export interface Scale extends Thresholds {
  meanings: Record<ScoredLevel, LevelMeaning>;
}

/** A pull request is bigger than a commit by construction, so each is ranked among its own kind. */
export type Scales = Record<Assessment['kind'], Scale>;

/** A past change of behaviour, and whether a fix was traced to it. */
export interface Outcome {
  probability: number;
  buggy: boolean;
}

/** The riskiest tenth of the changes of behaviour is high, and the next fifth medium. */
export function thresholdsOf(probabilities: number[]): Thresholds {
  const [medium, high] = quantile(probabilities, [0.7, 0.9]);
  return { medium: medium!, high: high! };
}

/** A change must exceed a threshold, so a history of identical changes has none above low. */
function levelOf(probability: number, { medium, high }: Thresholds): ScoredLevel {
  return probability > high ? 'high' : probability > medium ? 'medium' : 'low';
}

/** More new lines than one review can cover. The model has seen few such changes, so its verdict of low is raised. */
export const HUGE_LINES = 1000;

export function levelOfChange(probability: number, reviewAdded: number, thresholds: Thresholds): ScoredLevel {
  const level = levelOf(probability, thresholds);
  return level === 'low' && reviewAdded >= HUGE_LINES ? 'medium' : level;
}

/** For a change with no production Java to review. A class that moves to another module has none, and is not low. */
export function levelWithoutReview(pure: boolean, files: readonly { kind: FileKind }[]): Level {
  return pure && files.some(({ kind }) => kind === 'production') ? 'low' : 'not scored';
}

export function meaningsOf(outcomes: Outcome[], thresholds: Thresholds, source: LevelMeaning['source']) {
  const average = meanOf(outcomes, ({ buggy }) => buggy);
  const meanings = SCORED_LEVELS.map((level) => {
    const alike = outcomes.filter(({ probability }) => levelOf(probability, thresholds) === level);
    return [level, { source, rate: meanOf(alike, ({ buggy }) => buggy), changes: alike.length, average }];
  });
  return Object.fromEntries(meanings) as Scale['meanings'];
}
