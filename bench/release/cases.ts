import { judgeRelease } from '../../src/release/advice/judgement.ts';
import { choosePlan } from '../../src/release/advice/plan.ts';
import { shipmentOf } from '../../src/release/code/shipment.ts';
import type { ReleaseContext } from '../../src/release/context.ts';
import { defectsIn } from '../../src/release/dataset/defects.ts';
import { openSnapshotReader, type SnapshotReader } from '../../src/release/dataset/snapshot.ts';
import { touched } from '../../src/release/features/paper.ts';
import { REGRESSION_FEATURES } from '../../src/release/features/regression.ts';
import { regressionRows } from '../../src/release/ranking/regressions.ts';
import type { ShippedLevel } from '../../src/release/ranking/shipped-model.ts';
import { TODAY } from '../../src/release/time.ts';
import { spanOf } from '../../src/release/timeline/span.ts';
import type { Timeline } from '../../src/release/timeline/timeline.ts';
import type { Verdict } from '../../src/release/types.ts';
import { sumOf } from '../../src/totals.ts';
import { minedRegressions, minedRepositories } from '../bugs/mining/corpus.ts';
import { readCsv } from '../corpus.ts';
import { modelWithout } from '../risk/folds.ts';
import { contextOf } from '../risk/project.ts';
import { withRepository } from './projects.ts';
import { type Case, casesOf, type Regression } from './regressed.ts';
import { cached } from './tables.ts';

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

/** The repositories whose releases are read. The features were chosen on the first twenty. */
const REPOSITORIES = `uniVocity/univocity-parsers jhy/jsoup jmrozanec/cron-utils alibaba/fastjson bmwcarit/barefoot
  Esri/geometry-api-java crawler-commons/crawler-commons killme2008/aviatorscript tony19/named-regexp lemire/javaewah
  decorators-squad/eo-yaml DiUS/java-faker bguerout/jongo srikanth-lingala/zip4j logic-ng/LogicNG yegor256/cactoos
  uber/NullAway gaul/s3proxy hierynomus/sshj brettwooldridge/HikariCP
  apache/commons-jexl apache/commons-compress apache/datasketches-java mikera/vectorz google/gson davidmoten/rtree
  bkiers/Liqp cbeust/jcommander tchiotludo/akhq thelastpickle/cassandra-reaper FabricMC/fabric-loom halo-dev/halo`.split(
  /\s+/,
);

/** Commit risks come from a model that has not seen the repository. */
export async function allCases(standing: ShippedLevel): Promise<CaseRows[]> {
  const all: CaseRows[] = [];
  for (const name of REPOSITORIES) {
    const commitModel = modelWithout(name);
    const key = [name, commitModel.id, standing.weights, Object.keys(REGRESSION_FEATURES)];
    const extract = () =>
      withRepository(name, async (context, timeline) => {
        console.error(`Reading ${name}`);
        const listed = readCsv<Regression>('regressions.csv').filter(({ repository }) => repository === name);
        const mined = await minedRegressions(minedRepositories().filter(({ repository }) => repository === name));
        const risk = contextOf(context.history, commitModel);
        return caseRowsOf({ ...context, bugs: risk.bugs, risk }, timeline, [...listed, ...mined], standing);
      });
    all.push(...(await cached(key, extract)));
  }
  return all;
}

async function caseRowsOf(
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
