import { densities, effortCurve, recallAtEffort } from '../learning/effort.ts';
import { auc } from '../learning/measures.ts';
import { LEVELS, type Level } from './code/code.ts';
import type { ReleaseContext } from './context.ts';
import { buildDataset, type Dataset } from './dataset/dataset.ts';
import { defectsIn } from './dataset/defects.ts';
import { labelsOf } from './dataset/examples.ts';
import type { ReleaseSnapshot } from './dataset/snapshot.ts';
import { baselines } from './ranking/baselines.ts';
import { probabilities } from './ranking/probabilities.ts';
import { combinedOrder, directScores } from './ranking/reference.ts';
import { type ShippedModel, shippedModel } from './ranking/shipped-model.ts';
import { TODAY, YEAR } from './time.ts';
import { latestOf, releaseTagsAround } from './timeline/tags.ts';
import { Timeline } from './timeline/timeline.ts';
import type { RankingAccuracy, ReleaseBacktest } from './types.ts';

const EFFORTS = [0.1, 0.2, 0.3, 0.4, 0.5];
const MAX_RELEASES = 5;
/** With fewer defective entries than this, a release's figures are noise. */
const MIN_MEASURABLE = 5;

/**
 * Ranks the releases up to a revision with what was known then, against the fixes made since. Those of the last year
 * are left out, since most of their bugs are still unknown.
 */
export async function backtestReleases(context: ReleaseContext, revision = 'HEAD'): Promise<ReleaseBacktest[]> {
  const { history, config } = context;
  const { repository } = history;
  const tip = await repository.commit(await repository.resolve(revision));
  const related = await releaseTagsAround(repository, tip.id, config.releaseTags);
  const tags = related.filter(({ committedAt }) => committedAt <= tip.committedAt);
  const latest = latestOf(tags);
  if (!latest) return [];
  const timeline = new Timeline(repository, tags);
  const newest = await timeline.point(latest);
  const head = await timeline.point(tip.id);
  const oldEnough = Math.max(head.time, newest.time) - YEAR;
  const earlier = await timeline.spaced(newest, MAX_RELEASES, Math.min(oldEnough, newest.time - 1));
  const points = [...(newest.time <= oldEnough ? [newest] : []), ...earlier].slice(0, MAX_RELEASES);
  const tips = [head, newest, ...points].map((point) => point.code);
  await history.index(tips);
  const fixes = await context.bugs.fixesBy(tips, TODAY);

  const backtests: ReleaseBacktest[] = [];
  for (const point of points.toReversed()) {
    const dataset = await buildDataset(context, timeline, point, await timeline.previous(point));
    const defects = defectsIn(history, dataset.target.span.ancestry, fixes);
    for (const level of LEVELS) {
      const labels = labelsOf(dataset.target, defects, level);
      const defective = labels.filter(Boolean).length;
      if (defective < MIN_MEASURABLE || defective === labels.length) continue;
      const sizes = dataset.target[level].map(({ unit }) => unit.size);
      const scores = Object.entries(rankerScores(dataset, level, shippedModel()));
      const rankers = Object.fromEntries(scores.map(([ranker, each]) => [ranker, accuracyOf(each, labels, sizes)]));
      backtests.push({ tag: point.name, level, entries: labels.length, defective, rankers });
    }
  }
  return backtests;
}

/** Our ranking, the paper's two, and the baselines. */
export function rankerScores(dataset: Dataset, level: Level, shipped: ShippedModel): Record<string, number[]> {
  const profiles = dataset.target[level];
  const direct = directScores(dataset, level, shipped);
  return {
    foreshock: probabilities(profiles, shipped[level]),
    direct,
    combined: profiles.map((profile, row) => combinedOrder(direct[row]!, profile)),
    ...baselineScores(dataset.target, level),
  };
}

export function baselineScores(snapshot: ReleaseSnapshot, level: Level): Record<string, number[]> {
  return Object.fromEntries(
    Object.entries(baselines(snapshot)).map(([name, score]) => [name, snapshot[level].map(score)]),
  );
}

/** Effort goes to the highest score per line first. */
export function accuracyOf(scores: number[], labels: number[], sizes: number[]): RankingAccuracy {
  const curve = effortCurve(densities(scores, sizes), labels, sizes);
  return { auc: auc(scores, labels), pofB: EFFORTS.map((effort) => recallAtEffort(curve, effort)) };
}
