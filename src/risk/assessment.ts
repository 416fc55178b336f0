import type { Change } from '../changes/types.ts';
import type { CheckResults } from '../checks/results.ts';
import type { Evidence } from '../history/evidence/evidence.ts';
import { calibrate } from '../learning/calibration.ts';
import { sumOf } from '../totals.ts';
import { annotationsOf } from './annotations.ts';
import { lineCounts, refactoringCounts } from './counts.ts';
import { earlierFixes } from './earlier-fixes.ts';
import { type Features, featuresOf } from './features/features.ts';
import { lineShares, rankLines } from './lines/ranking.ts';
import { levelOfChange, levelWithoutReview } from './model/levels.ts';
import type { Model } from './model/repository-model.ts';
import { rowOf, type ShippedModel, shippedProbabilities } from './model/shipped-model.ts';
import { reasonsFor } from './reasons/reasons.ts';
import type { Assessment, AssessOptions } from './types.ts';

export interface Scorer extends Model {
  shipped: ShippedModel;
  kind: Assessment['kind'];
}

type Score = Pick<Assessment, 'probability' | 'level' | 'meaning' | 'thresholds' | 'reasons' | 'lines'>;

/** Puts an assessment together from the evidence and from what the checks found. */
export function assessmentOf(evidence: Evidence, results: CheckResults, scorer: Scorer, options: AssessOptions) {
  const { change } = evidence;
  const dismissed = new Set(options.dismissed);
  const score = scoreOf(evidence, scorer);
  const annotations = annotationsOf(score, results.warnings).filter(({ id }) => !dismissed.has(id));
  return {
    ...score,
    pure: change.pure,
    counts: lineCounts(change),
    refactorings: refactoringCounts(change),
    ...results,
    earlierFixes: earlierFixes(evidence),
    annotations: annotations.slice(0, options.maxAnnotations ?? 5),
    commits: [],
    unscoredFiles: sumOf(change.files, ({ kind }) => kind === 'source'),
  };
}

export function scoreOf(evidence: Evidence, scorer: Scorer): Score {
  return evidence.review.files.length > 0 ? modelScore(evidence, scorer) : noScore(evidence.change);
}

function modelScore(evidence: Evidence, { shipped, calibration, scales, kind }: Scorer): Score {
  function probabilityOf(features: Partial<Features>): number {
    const [asShipped] = shippedProbabilities(shipped, [rowOf(shipped, features)]);
    return calibrate(calibration, kind === 'net' ? calibrate(shipped.net, asShipped!) : asShipped!);
  }
  const features = featuresOf(evidence);
  const probability = probabilityOf(features);
  const { meanings, ...thresholds } = scales[kind];
  const level = levelOfChange(probability, evidence.review.added.length, thresholds);
  const lines = rankLines(lineShares(evidence.change, shipped), probability);
  function effect(names: readonly string[]): number {
    return probability - probabilityOf({ ...features, ...Object.fromEntries(names.map((name) => [name, undefined])) });
  }
  const reasons = level === 'low' ? [] : reasonsFor(evidence, lines, effect);
  return { probability, level, meaning: meanings[level], thresholds, reasons, lines };
}

/** No fix can be traced to a change with no line to review, so it gets 0 without a model. */
function noScore(change: Change): Score {
  return { probability: 0, level: levelWithoutReview(change), meaning: null, thresholds: null, reasons: [], lines: [] };
}
