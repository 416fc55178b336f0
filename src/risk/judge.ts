import type { Change } from '../changes/types.ts';
import { calibrate } from '../learning/calibration.ts';
import type { Rows } from '../learning/types.ts';
import { annotationsOf } from './annotations.ts';
import { lineCounts, refactoringCounts } from './counts.ts';
import { type Evidence, earlierFixes } from './evidence.ts';
import { featuresOf } from './features/features.ts';
import { levelOfChange } from './levels.ts';
import { lineShares, rankLines } from './lines.ts';
import type { Model } from './model.ts';
import { ownProbability } from './own-model.ts';
import { reasonsFor } from './reasons/reasons.ts';
import { rowOf, type ShippedModel, shippedProbabilities } from './shipped-model.ts';
import { sumOf } from './tally.ts';
import type { Assessment, AssessOptions, Level, Warning } from './types.ts';

export interface Scorer extends Model {
  shipped: ShippedModel;
  kind: Assessment['kind'];
}

type Score = Pick<Assessment, 'probability' | 'level' | 'meaning' | 'ownModelWeight' | 'reasons' | 'lines'>;

/** Puts an assessment together from the evidence. */
export function judge(evidence: Evidence, scorer: Scorer, found: Warning[], options: AssessOptions) {
  const { change, review } = evidence;
  const dismissed = new Set(options.dismissed);
  const warnings = found.filter(({ id }) => !dismissed.has(id));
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

function modelScore(evidence: Evidence, { shipped, own, scales, kind }: Scorer): Score {
  function probabilities(rows: Rows): number[] {
    return shippedProbabilities(shipped, rows).map((probability, at) => {
      const asCommit = ownProbability(own, { row: rows[at] as number[], shipped: probability });
      return kind === 'net' ? calibrate(shipped.net, asCommit) : asCommit;
    });
  }
  const features = featuresOf(evidence);
  const probability = probabilities([rowOf(shipped, features)])[0]!;
  const level = levelOfChange(probability, evidence.review.added.length, scales[kind]);
  const lines = rankLines(lineShares(evidence.change, shipped), probability);
  const without = (names: readonly string[]) =>
    probabilities([rowOf(shipped, { ...features, ...Object.fromEntries(names.map((name) => [name, undefined])) })])[0]!;
  const reasons = level === 'low' ? [] : reasonsFor(evidence, lines, (names) => probability - without(names));
  return { probability, level, meaning: scales[kind].meanings[level], ownModelWeight: own.weight, reasons, lines };
}

/** With no line to review there is nothing to blame, so the change is clean before any model runs. */
function noScore(change: Change): Score {
  return {
    probability: 0,
    level: levelWithoutReview(change),
    meaning: null,
    ownModelWeight: 0,
    reasons: [],
    lines: [],
  };
}

function levelWithoutReview({ files }: Change): Level {
  const production = files.filter(({ kind }) => kind === 'production');
  // A file that git could not diff has no lines, which is not the same as having none to review.
  return production.length > 0 && production.every(({ hunks }) => hunks) ? 'low' : 'not scored';
}
