import type { SourceCoverage } from '../builds/coverage/jacoco.ts';
import { readable } from '../java/tokens.ts';
import type { Node } from '../references/graph/nodes.ts';
import type { KeptFile } from '../references/kept-file.ts';
import { binaryNameOf } from '../references/tests/test-classes.ts';
import { count, quoted } from '../words.ts';
import { missingBackports } from './advice/backports.ts';
import { checkBlockers, type RecordState } from './advice/blockers.ts';
import { changesOf } from './advice/commits.ts';
import { coverageOfRelease } from './advice/coverage.ts';
import { readOwners } from './advice/owners.ts';
import { choosePlan } from './advice/plan.ts';
import { testsOf } from './advice/tests.ts';
import { accuracyOf } from './backtest.ts';
import type { ReleaseContext } from './context.ts';
import type { OpenDataset } from './dataset/dataset.ts';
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
import type { Hindsight, PlanItem, RankedElement, Readiness } from './types.ts';

export interface ReadinessOptions extends RankOptions {
  /** The share of the lines that can be tested, in place of the `testBudget` setting. */
  budget?: number;
  /** The most methods in the plan. */
  top?: number;
  /** How far the tracker's records can be trusted. */
  records?: RecordState;
  /** Where the search for tests keeps what it has read. */
  summaries?: KeptFile;
  /** From the release's own commit. Where it counts a method, it says whether that is tested. */
  coverage?: readonly SourceCoverage[];
  commandFor?(commit: string, tests: PlannedTest[]): Promise<string | null>;
}

/** A test class for the command that ends the plan. */
export interface PlannedTest {
  /** Qualified. */
  name: string;
  path: string;
  /** It has tests in nested classes. */
  nested: boolean;
}

const MAX_TESTS = 2;
/** A shorter method has hardly any logic to test. */
const MIN_UNTESTED_LINES = 5;

export async function readinessOf(context: ReleaseContext, options: ReadinessOptions = {}): Promise<Readiness> {
  const { history, config } = context;
  const { release, dataset, timeline, shipment, evidence } = await rankWithDataset(context, options);
  const { span } = dataset.target;
  const shipped = release.methods.filter(({ ships }) => ships);
  const { methods, ...shares } = choosePlan(shipped, options.budget ?? config.testBudget, options.top);
  const risky = shipped.filter(({ maxC, size }) => span.previous && maxC >= RISKY && size >= MIN_UNTESTED_LINES);
  const coverageOf = await coverageOfRelease(history.repository, dataset.target, options.coverage ?? []);
  const tests = await testsOf(context, span.point.commit, [...methods, ...risky], options.summaries);
  const isReached = (method: RankedElement): boolean | null => {
    const coverage = coverageOf(method);
    return coverage ? coverage.ran > 0 : tests.isReached(method);
  };
  const unreached = risky.filter((method) => isReached(method) === false);
  const changes = await changesOf(history, dataset.target, [...methods, ...unreached]);
  const ownersOf = await readOwners(history.repository, span.point.commit);
  const items: PlanItem[] = [];
  const nearest = new Set<Node>();
  for (const [place, method] of methods.entries()) {
    const near = (await tests.near(method)).slice(0, MAX_TESTS);
    const reached = isReached(method);
    if (reached !== false) for (const test of near) nearest.add(test);
    items.push({
      method,
      change: changes[place]!,
      tests: [...new Set(near.map(({ name }) => readable(name)))],
      reached,
      coverage: coverageOf(method),
      owners: ownersOf(method.path),
    });
  }
  const command = (await options.commandFor?.(span.point.commit, [...nearest].map(plannedTest))) ?? null;
  const blockers = checkBlockers(context.records ?? [], options.records ?? 'current', span, release.version?.suggested);
  const backports = await missingBackports(context, dataset.target, shipment);
  const untested = unreached.map(({ name }, at) => ({ name, commit: changes[methods.length + at]!.commit }));
  const unmeasured = options.coverage?.length ? methods.filter((method) => !coverageOf(method)) : [];
  if (unmeasured.length > 0) release.notes.push(unmeasuredNote(unmeasured));
  return {
    release,
    verdict: todaysVerdict(context, release.verdict, evidence, { blockers, backports, untested, unread: tests.unread }),
    plan: { items, command, ...shares },
    blockers: blockers.blockers,
    backports,
    hindsight: await hindsightOf(context, timeline, dataset),
  };
}

function unmeasuredNote(methods: RankedElement[]): string {
  const some = `${count(methods.length, 'method')} of the plan, such as ${quoted(methods[0]!.name)}`;
  return `The coverage report counts no line of ${some}.`;
}

function plannedTest(type: Node): PlannedTest {
  const nested = type.members.some(({ summary }) => summary.annotations.includes('Nested'));
  return { name: readable(binaryNameOf(type)), path: type.file.path, nested };
}

/** Ranks the previous release's methods again, with what was known then. */
async function hindsightOf(
  context: ReleaseContext,
  timeline: Timeline,
  { target, fixes, outlines }: OpenDataset,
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
