import { median } from 'simple-statistics';
import { trainLogistic } from '../../src/learning/logistic.ts';
import { baseRate, logit } from '../../src/learning/odds.ts';
import type { Examples } from '../../src/learning/types.ts';
import { LEVELS, type Level } from '../../src/release/code/code.ts';
import { type TrainingRelease, trainingReleaseOf } from '../../src/release/dataset/dataset.ts';
import { labelsOf, pool, sample } from '../../src/release/dataset/examples.ts';
import { openSnapshotReader } from '../../src/release/dataset/snapshot.ts';
import { LEARNED_FEATURES, learnedRows } from '../../src/release/features/learned.ts';
import { recentPace } from '../../src/release/ranking/probabilities.ts';
import { paperRow } from '../../src/release/ranking/reference.ts';
import { type ShippedLevel, type ShippedModel, shippedModel } from '../../src/release/ranking/shipped-model.ts';
import { TODAY, YEAR } from '../../src/release/time.ts';
import { withProject } from './projects.ts';

/** One level of one release. */
interface Table {
  learned: Required<Examples>;
  paper: Required<Examples>;
  /** The sum of the learned labels. */
  defective: number;
  entries: number;
  fixedWithinAYear: number;
  recentlyFixedPerYear: number;
}

export type Tables = Record<Level, Table>;

/** Releases before the validation ones show projects while they are young. */
const EARLY_RELEASES = 6;
const FEWEST_DEFECTIVE = 5;
/** A release counts by the root of its defects, so that no project drowns the others. */
const TYPICAL_DEFECTIVE = 50;
/** A fix of more entries than this is shared among them. */
const FOCUSED = 3;
const RIDGE = 100;

export function trainRelease(releases: Tables[]): ShippedModel {
  const levels = LEVELS.map((level) => [level, trainLevel(releases.map((each) => each[level]))]);
  return { ...shippedModel(), ...Object.fromEntries(levels) };
}

function trainLevel(all: Table[]): ShippedLevel {
  const tables = all.filter(({ defective }) => defective >= FEWEST_DEFECTIVE);
  const examples = tables.map(({ learned: { rows, labels, weights }, defective }) => {
    // With each release's own rate of defects as a column, the others learn only the order within a release.
    const rate = logit(baseRate(labels, weights));
    const share = Math.sqrt(TYPICAL_DEFECTIVE / defective);
    return { rows: rows.map((row) => [...row, rate]), labels, weights: weights.map((weight) => weight * share) };
  });
  const { coefficients } = trainLogistic(pool(examples), { ridge: RIDGE });

  const paper = pool(tables.map((table) => table.paper));
  const balance = 1 / baseRate(paper.labels) - 1;
  const weights = paper.labels.map((label) => (label ? balance : 1));
  const direct = trainLogistic({ ...paper, weights }, { ridge: 1000 });
  const total = (field: 'fixedWithinAYear' | 'recentlyFixedPerYear'): number =>
    all.reduce((sum, table) => sum + table[field], 0);
  return {
    weights: Object.fromEntries(Object.keys(LEARNED_FEATURES).map((name, column) => [name, coefficients[column]!])),
    usualRate: median(all.map((table) => table.fixedWithinAYear / table.entries)),
    perRecentFix: total('fixedWithinAYear') / total('recentlyFixedPerYear'),
    direct: { intercept: direct.intercept, coefficients: direct.coefficients },
  };
}

/** A project's releases before its test releases. */
export function tablesOf(name: string): Promise<Tables[]> {
  return withProject(name, async ({ context, timeline, end, validation }) => {
    const points = [...(await timeline.spaced(validation[0]!, EARLY_RELEASES)), ...validation];
    const lines = await Promise.all(points.map((point) => timeline.line(point)));
    const reader = await openSnapshotReader(context, [end, ...lines.flat()], TODAY);
    const tables: Tables[] = [];
    for (const line of lines) {
      const release = await trainingReleaseOf(context, reader, line);
      tables.push(Object.fromEntries(LEVELS.map((level) => [level, tableOf(release, level)])) as Tables);
    }
    return tables;
  });
}

function tableOf(release: TrainingRelease, level: Level): Table {
  const within = (years: number): number[] =>
    labelsOf(
      release,
      release.defects.filter(({ fix }) => fix.time <= release.span.point.time + years * YEAR),
      level,
    );
  const labels = gradedLabels(release, level);
  const rows = learnedRows(release[level]);
  const { fixed, years } = recentPace(release[level]);
  return {
    learned: sample(labels, (row) => rows[row]!),
    paper: sample(within(2), (row) => paperRow(release[level][row]!, level)),
    defective: labels.reduce((sum, label) => sum + label, 0),
    entries: rows.length,
    fixedWithinAYear: within(1).filter(Boolean).length,
    recentlyFixedPerYear: fixed / years || 0,
  };
}

/**
 * From 0 to 1, for training only. A late fix says less about the release, and a sweeping one says little about each
 * entry: one upgrade of a bundled library can otherwise supply a third of a project's defective methods.
 */
function gradedLabels(release: TrainingRelease, level: Level): number[] {
  const evidence = new Map<number, number>();
  for (const { fix, [level]: ids } of release.defects) {
    const years = Math.max(0, fix.time - release.span.point.time) / YEAR;
    for (const id of ids) evidence.set(id, (evidence.get(id) ?? 0) + 2 ** -years / Math.max(1, ids.length / FOCUSED));
  }
  return release[level].map(({ unit }) => 1 - Math.exp(-2 * (evidence.get(unit.id) ?? 0)));
}
