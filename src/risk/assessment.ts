import type { Change } from '../changes/types.ts';
import { calibrate } from '../learning/calibration.ts';
import { sumOf } from '../totals.ts';
import { annotationsOf } from './annotations.ts';
import { lineCounts, refactoringCounts } from './counts.ts';
import { type Evidence, earlierFixes } from './evidence.ts';
import { type Features, featuresOf } from './features/features.ts';
import { lineShares, rankLines } from './lines/ranking.ts';
import { levelOfChange, levelWithoutReview } from './model/levels.ts';
import type { Model } from './model/repository-model.ts';
import { rowOf, type ShippedModel, shippedProbabilities } from './model/shipped-model.ts';
import { reasonsFor } from './reasons/reasons.ts';
import type { Assessment, AssessOptions } from './types.ts';
import { warningsFor } from './warnings/warnings.ts';

export interface Scorer extends Model {
  shipped: ShippedModel;
  kind: Assessment['kind'];
}

type Score = Pick<Assessment, 'probability' | 'level' | 'meaning' | 'thresholds' | 'reasons' | 'lines'>;

/** Puts an assessment together from the evidence. */
export async function judge(evidence: Evidence, scorer: Scorer, options: AssessOptions) {
  const { change, review } = evidence;
  const dismissed = new Set(options.dismissed);
  const warnings = (await warningsFor(evidence)).filter(({ id }) => !dismissed.has(id));
  const score = review.files.length > 0 ? modelScore(evidence, scorer) : noScore(change);
  const annotations = annotationsOf(score, warnings).filter(({ id }) => !dismissed.has(id));
  return {
    ...score,
    pure: change.pure,
    counts: lineCounts(change),
    refactorings: refactoringCounts(change),
    warnings,
    earlierFixes: earlierFixes(evidence),
    annotations: annotations.slice(0, options.maxAnnotations ?? 5),
    commits: [],
    gaps: change.gaps,
    unscoredFiles: sumOf(change.files, ({ kind }) => kind === 'source'),
  };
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

/** With no line to review there is nothing to blame, so the change is clean before any model runs. */
function noScore(change: Change): Score {
  return { probability: 0, level: levelWithoutReview(change), meaning: null, thresholds: null, reasons: [], lines: [] };
}
