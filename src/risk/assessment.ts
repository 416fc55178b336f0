import { findRepeats } from '../changes/repeats/repeats.ts';
import type { Repeat } from '../changes/repeats/types.ts';
import { linesToReview, pathOf } from '../changes/review-lines.ts';
import type { Change, Gap } from '../changes/types.ts';
import { coverageOfChange } from '../checks/coverage.ts';
import type { CheckResults } from '../checks/results.ts';
import { runChecks } from '../checks/run.ts';
import type { CheckInput } from '../checks/types.ts';
import type { Evidence } from '../history/evidence/evidence.ts';
import { calibrate } from '../learning/calibration.ts';
import { sumOf } from '../totals.ts';
import { annotationsOf } from './annotations.ts';
import { lineCounts, refactoringCounts } from './counts.ts';
import { earlierFixes } from './earlier-fixes.ts';
import { type Features, featuresOf } from './features/features.ts';
import { readingGuide, riskiestFilesFirst } from './guide.ts';
import { lineShares, rankLines } from './lines/ranking.ts';
import { levelOfChange, levelWithoutReview } from './model/levels.ts';
import type { Model } from './model/repository-model.ts';
import { netProbability, rowOf, type ShippedModel, shippedProbabilities } from './model/shipped-model.ts';
import { withoutNewMarks } from './newly-generated.ts';
import { reasonsFor } from './reasons/reasons.ts';
import type { Assessment, AssessOptions, GuideEntry, NewlyGenerated } from './types.ts';

export interface Scorer extends Model {
  shipped: ShippedModel;
  kind: Assessment['kind'];
}

type Score = Pick<Assessment, 'probability' | 'level' | 'meaning' | 'thresholds' | 'reasons' | 'lines'>;

/** What is worked out while the live model of a change is at hand. */
export interface Inspection {
  evidence: Evidence;
  results: CheckResults;
  guide: GuideEntry[];
  repeats: Repeat[];
  /** The evidence with the Java that the change itself marks as generated counted as production. Null if it marks none. */
  unmarked: Evidence | null;
}

/** `configure` applies the `ignore` and `tests` settings. */
export async function inspect(
  input: CheckInput,
  configure: (change: Change) => Change,
  { dismissed, testSearch, releaseTags, coverage: reports }: AssessOptions,
): Promise<Inspection> {
  const { change, review, messages, lineage, history, base, fixes, model, repository } = input;
  const evidence: Evidence = { change, review, messages, lineage, history, base, fixes };
  // Outside the checks, since reports that do not fit are the caller's mistake and no check's failure.
  const coverage = reports && coverageOfChange(model, reports);
  const results = await runChecks({ ...input, testSearch, releaseTags, coverage }, dismissed);
  const plain = await withoutNewMarks(model, repository);
  const unmarked = plain && configure(plain);
  const differs = unmarked?.files.some(({ kind }, at) => kind !== change.files[at]!.kind);
  return {
    evidence,
    results,
    guide: readingGuide(model, change, results),
    repeats: await findRepeats(model, change),
    unmarked: unmarked && differs ? { ...evidence, change: unmarked, review: linesToReview(unmarked) } : null,
  };
}

/** Puts an assessment together from the evidence and from what the checks found. */
export function assessmentOf(
  { evidence, results, guide, repeats, unmarked }: Inspection,
  scorer: Scorer,
  options: AssessOptions,
) {
  const { change } = evidence;
  const score = scoreOf(evidence, scorer);
  return {
    ...score,
    pure: change.pure,
    counts: lineCounts(change, repeats),
    repeats,
    refactorings: refactoringCounts(change),
    ...results,
    earlierFixes: earlierFixes(evidence),
    annotations: annotationsOf(score.level, results.warnings).slice(0, options.maxAnnotations ?? 5),
    commits: [],
    unscoredFiles: sumOf(change.files, ({ kind }) => kind === 'source'),
    guide: riskiestFilesFirst(guide, score.lines),
    unjudged: unjudgedFiles(unmarked?.change ?? change, results.gaps),
    newlyGenerated: unmarked && newlyGenerated(change, unmarked, scorer),
  };
}

/** Lines that do not parse are still scored, as edits. A file that git takes to be binary has the same gap, but no lines. */
function unjudgedFiles({ files }: Change, gaps: Gap[]): string[] {
  const production = new Map(files.filter(({ kind }) => kind === 'production').map((file) => [pathOf(file), file]));
  const unread = gaps.filter(
    ({ path, reason }) => production.has(path) && (reason !== 'syntax' || !production.get(path)!.hunks),
  );
  return [...new Set(unread.map(({ path }) => path))];
}

function newlyGenerated({ files }: Change, unmarked: Evidence, scorer: Scorer): NewlyGenerated {
  const { probability, level } = scoreOf(unmarked, scorer);
  const marked = unmarked.change.files.filter(({ kind }, at) => kind !== files[at]!.kind);
  return { paths: marked.map(pathOf), probability, level };
}

export function scoreOf(evidence: Evidence, scorer: Scorer): Score {
  return evidence.review.files.length > 0 ? modelScore(evidence, scorer) : noScore(evidence.change);
}

function modelScore(evidence: Evidence, { shipped, calibration, scales, kind }: Scorer): Score {
  function probabilityOf(features: Partial<Features>): number {
    const [asShipped] = shippedProbabilities(shipped, [rowOf(shipped, features)]);
    return netProbability(shipped.net, calibrate(calibration, asShipped!), evidence.messages.length);
  }
  const features = featuresOf(evidence);
  const probability = probabilityOf(features);
  const { meanings, ...thresholds } = scales[kind];
  const level = levelOfChange(probability, features.reviewAdded!, thresholds);
  const lines = rankLines(lineShares(evidence.change, shipped), probability);
  function effect(names: readonly string[]): number {
    return probability - probabilityOf({ ...features, ...Object.fromEntries(names.map((name) => [name, undefined])) });
  }
  const reasons = level === 'low' ? [] : reasonsFor(evidence, lines, effect);
  return { probability, level, meaning: meanings[level], thresholds, reasons, lines };
}

/** No fix can be traced to a change with no line to review, so it gets 0 without a model. */
function noScore({ pure, files }: Change): Score {
  const level = levelWithoutReview(pure, files);
  return { probability: 0, level, meaning: null, thresholds: null, reasons: [], lines: [] };
}
