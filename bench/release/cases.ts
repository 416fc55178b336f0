import { judgeRelease } from '../../src/release/advice/judgement.ts';
import { choosePlan } from '../../src/release/advice/plan.ts';
import { shipmentOf } from '../../src/release/code/shipment.ts';
import type { ReleaseContext } from '../../src/release/context.ts';
import { defectsIn } from '../../src/release/dataset/defects.ts';
import { openSnapshotReader, type SnapshotReader } from '../../src/release/dataset/snapshot.ts';
import { touched } from '../../src/release/features/paper.ts';
import { regressionRows } from '../../src/release/ranking/regressions.ts';
import type { ShippedLevel } from '../../src/release/ranking/shipped-model.ts';
import { TODAY } from '../../src/release/time.ts';
import { spanOf } from '../../src/release/timeline/span.ts';
import type { Timeline } from '../../src/release/timeline/timeline.ts';
import type { Verdict } from '../../src/release/types.ts';
import { sumOf } from '../../src/totals.ts';
import { type Case, casesOf, type Regression } from './regressed.ts';

/** A method that a release changed, and that ships. */
export interface ChangedMethod {
  row: number[];
  size: number;
  changedLines: number;
  /** The fix of a confirmed regression of this release changed it. */
  confirmed: boolean;
  /** Foreshock traces a later fix from it to a commit of this release. */
  traced: boolean;
}

/** What the back-tests and the training need of one release. */
export interface CaseRows {
  repository: string;
  tag: string;
  regressed: boolean;
  level: Verdict['level'];
  /** The kinds of finding that it has. */
  findings: number;
  lines: number;
  expectedFixes: number;
  /** Of all methods that ship. */
  codeLines: number;
  methods: ChangedMethod[];
}

export async function caseRowsOf(
  context: ReleaseContext,
  timeline: Timeline,
  known: Regression[],
  standing: ShippedLevel,
): Promise<CaseRows[]> {
  const cases = await casesOf(context, timeline, known);
  if (cases.length === 0) return [];
  const fixes = await Promise.all(
    cases.flatMap(({ regressions }) => regressions.map(({ fix }) => timeline.point(fix))),
  );
  await context.history.index(fixes.map(({ commit }) => commit));
  const points = [...fixes, ...cases.flatMap(({ point, previous }) => [point, previous])];
  const reader = await openSnapshotReader(
    context,
    points.sort((a, b) => b.time - a.time),
    TODAY,
  );
  const all: CaseRows[] = [];
  for (const each of cases)
    all.push({ repository: known[0]!.repository, ...(await rowsOf(context, timeline, reader, each, standing)) });
  return all;
}

async function rowsOf(
  context: ReleaseContext,
  timeline: Timeline,
  reader: SnapshotReader,
  { point, previous, regressions }: Case,
  standing: ShippedLevel,
): Promise<Omit<CaseRows, 'repository'>> {
  const { history } = context;
  const span = spanOf(history, point, previous);
  const target = await reader.target(span);
  const shipment = await shipmentOf(history, point.commit, target.code.files);
  const { verdict, trend } = await judgeRelease(context, timeline, target, shipment);
  const confirmed = new Set(
    regressions.flatMap(({ fix }) =>
      history.touches(fix).elements.flatMap(({ id, behaviour }) => (behaviour ? id : [])),
    ),
  );
  const traced = new Set(
    defectsIn(history, span.ancestry, reader.fixes).flatMap(({ cause, methods }) =>
      cause && span.commits.has(history.commit(cause.commit)) ? methods : [],
    ),
  );
  const changed = [...regressionRows(target, standing)].filter(([{ unit }]) => shipment.ships(unit.path));
  return {
    tag: point.name,
    regressed: regressions.length > 0,
    level: verdict.level,
    findings: new Set(verdict.findings.map(({ kind }) => kind)).size,
    lines: trend.at(-1)!.lines,
    expectedFixes: trend.at(-1)!.risk,
    codeLines: sumOf(target.methods, ({ unit }) => shipment.ships(unit.path) && unit.size),
    methods: changed.map(([{ unit, activity }, row]) => ({
      row,
      size: unit.size,
      changedLines: sumOf(activity.releaseEdits, touched),
      confirmed: confirmed.has(unit.id),
      traced: traced.has(unit.id),
    })),
  };
}

/** The methods of the test plan, with the default budget and length. */
export function planOf({ methods, codeLines }: CaseRows, chances: number[], budget: number): ChangedMethod[] {
  const changed = methods.map((method, at) => ({ ...method, changed: true, probability: 0, regression: chances[at]! }));
  const size = codeLines - sumOf(methods, ({ size }) => size);
  return choosePlan([...changed, { ...changed[0]!, changed: false, size }], budget).methods;
}
