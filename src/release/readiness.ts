import { count } from '../words.ts';
import { missingBackports } from './advice/backports.ts';
import { type BlockerCheck, checkBlockers, type RecordState } from './advice/blockers.ts';
import { choosePlan, testsNear } from './advice/plan.ts';
import { accuracyOf } from './backtest.ts';
import type { ReleaseContext } from './context.ts';
import type { Dataset } from './dataset/dataset.ts';
import { defectsIn } from './dataset/defects.ts';
import { labelsOf } from './dataset/examples.ts';
import { openSnapshotReader } from './dataset/snapshot.ts';
import { type RankOptions, rankWithDataset } from './rank.ts';
import { probabilities } from './ranking/probabilities.ts';
import { shippedModel } from './ranking/shipped-model.ts';
import { spanOf } from './timeline/span.ts';
import type { Timeline } from './timeline/timeline.ts';
import type { Hindsight, MissingBackport, Readiness, Verdict } from './types.ts';

export interface ReadinessOptions extends RankOptions {
  /** The share of the lines that can be tested, in place of the `testBudget` setting. */
  budget?: number;
  /** The most methods in the plan. */
  top?: number;
  records?: RecordState;
}

export async function readinessOf(context: ReleaseContext, options: ReadinessOptions = {}): Promise<Readiness> {
  const { release, dataset, timeline } = await rankWithDataset(context, options);
  const { span } = dataset.target;
  const { methods, ...shares } = choosePlan(release.methods, options.budget ?? context.config.testBudget, options.top);
  const tests = await testsNear(context, span.point.commit, methods);
  const open = checkBlockers(context.records ?? [], options.records ?? 'current', span);
  const backports = await missingBackports(context, dataset.target);
  return {
    release,
    verdict: withToday(release.verdict, open, backports),
    plan: { items: methods.map((method, place) => ({ method, tests: tests[place]! })), ...shares },
    blockers: open.blockers,
    backports,
    hindsight: await hindsightOf(context, timeline, dataset),
  };
}

/** Adds blockers and backports to the verdict. It says so when none was found or checked, since silence reads as all clear. */
function withToday(
  verdict: Verdict,
  { blockers, sentence: open }: BlockerCheck,
  backports: MissingBackport[],
): Readiness['verdict'] {
  const severe = backports.filter((backport) => backport.severe).length;
  const missing =
    backports.length === 0
      ? 'No missing backport was found.'
      : `It lacks ${count(backports.length, 'fix', 'fixes')} that another branch has${severe > 0 ? `, ${severe} severe` : ''}.`;
  const hold = Boolean(blockers?.length) || severe > 0;
  const today = `${open} ${missing}`;
  return {
    level: hold ? 'hold' : verdict.level,
    reasons: hold ? [today, ...verdict.reasons] : [...verdict.reasons, today],
    rule: `${verdict.rule} It is held while a blocker is open, or the fix of a severe bug is missing.`,
  };
}

/** Ranks the previous release's methods again, with what was known then. */
async function hindsightOf(
  context: ReleaseContext,
  timeline: Timeline,
  { target, fixes, outlines }: Dataset,
): Promise<Hindsight | null> {
  const { previous } = target.span;
  if (!previous) return null;
  const before = await timeline.previous(previous);
  const { snapshot } = await openSnapshotReader(context, [previous, before], previous.time, outlines);
  const then = await snapshot(spanOf(context.history, previous, before));
  const labels = labelsOf(then, defectsIn(context.history, then.span.ancestry, fixes), 'methods');
  const fixedMethods = labels.filter(Boolean).length;
  if (fixedMethods === 0) return null;
  const sizes = then.methods.map(({ unit }) => unit.size);
  const { pofB } = accuracyOf(probabilities(then.methods, shippedModel().methods), labels, sizes);
  return { tag: previous.name, fixedMethods, found: Math.round(pofB[1]! * fixedMethods) };
}
