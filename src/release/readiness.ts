import { readable } from '../java/tokens.ts';
import { missingBackports } from './advice/backports.ts';
import { checkBlockers, type RecordState } from './advice/blockers.ts';
import { choosePlan } from './advice/plan.ts';
import { testsOf } from './advice/tests.ts';
import { accuracyOf } from './backtest.ts';
import type { ReleaseContext } from './context.ts';
import type { Dataset } from './dataset/dataset.ts';
import { defectsIn } from './dataset/defects.ts';
import { labelsOf } from './dataset/examples.ts';
import { openSnapshotReader } from './dataset/snapshot.ts';
import { RISKY } from './findings/findings.ts';
import { todaysVerdict } from './findings/today.ts';
import { type RankOptions, rankWithDataset } from './rank.ts';
import { probabilities } from './ranking/probabilities.ts';
import { shippedModel } from './ranking/shipped-model.ts';
import { spanOf } from './timeline/span.ts';
import type { Timeline } from './timeline/timeline.ts';
import type { Hindsight, Readiness, TestPlan } from './types.ts';

export interface ReadinessOptions extends RankOptions {
  /** The share of the lines that can be tested, in place of the `testBudget` setting. */
  budget?: number;
  /** The most methods in the plan. */
  top?: number;
  records?: RecordState;
}

const MAX_TESTS = 2;
/** A shorter method has hardly any logic to test. */
const MIN_UNTESTED_LINES = 5;

export async function readinessOf(context: ReleaseContext, options: ReadinessOptions = {}): Promise<Readiness> {
  const { release, dataset, timeline, evidence } = await rankWithDataset(context, options);
  const { span } = dataset.target;
  const { methods, ...shares } = choosePlan(release.methods, options.budget ?? context.config.testBudget, options.top);
  const risky = release.methods.filter(
    ({ maxC, size }) => span.previous && maxC >= RISKY && size >= MIN_UNTESTED_LINES,
  );
  const tests = await testsOf(context, span.point.commit, [...methods, ...risky]);
  const items: TestPlan['items'] = [];
  for (const method of methods) {
    const names = new Set((await tests.near(method)).map(({ name }) => readable(name)));
    items.push({ method, tests: [...names].slice(0, MAX_TESTS), reached: tests.isReached(method) });
  }
  const blockers = checkBlockers(context.records ?? [], options.records ?? 'current', span);
  const backports = await missingBackports(context, dataset.target);
  const untested = risky.filter((method) => tests.isReached(method) === false);
  return {
    release,
    verdict: todaysVerdict(context, release.verdict, evidence, { blockers, backports, untested, unread: tests.unread }),
    plan: { items, ...shares },
    blockers: blockers.blockers,
    backports,
    hindsight: await hindsightOf(context, timeline, dataset),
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
