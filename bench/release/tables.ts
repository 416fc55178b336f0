import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ANALYSIS_VERSION } from '../../src/changes/version.ts';
import type { Examples } from '../../src/learning/types.ts';
import { LEVELS, type Level } from '../../src/release/code/code.ts';
import { type TrainingRelease, trainingReleaseOf } from '../../src/release/dataset/dataset.ts';
import { labelsOf, sample } from '../../src/release/dataset/examples.ts';
import { openSnapshotReader } from '../../src/release/dataset/snapshot.ts';
import { LEARNED_FEATURES, learnedRows } from '../../src/release/features/learned.ts';
import { paperFactorRows } from '../../src/release/impact/factors.ts';
import { breakageLabels, surpriseLabels } from '../../src/release/impact/labels.ts';
import { type Pace, recentPace } from '../../src/release/ranking/probabilities.ts';
import { paperRow } from '../../src/release/ranking/reference.ts';
import { TODAY, YEAR } from '../../src/release/time.ts';
import { fingerprint } from '../../src/risk/context.ts';
import { CACHE } from '../corpus.ts';
import { withProject } from './projects.ts';

/** One level of one release. */
export interface Table {
  learned: Required<Examples>;
  paper: Required<Examples>;
  /** The sum of the learned labels. */
  defective: number;
  fixedWithinAYear: number;
  pace: Pace;
}

/** What training needs of one release. No figure in it depends on a model. */
export interface Tables extends Record<Level, Table> {
  project: string;
  time: number;
  /** For every file. Breakage counts every bug, since few projects give severities. */
  impact: { learned: number[][]; factors: number[][]; breakage: number[]; surprise: number[] | null };
}

/** A fix of more entries than this is shared among them. */
const FOCUSED = 3;

/** Keeps what is slow to extract in the cache. Delete `release-rows-*` there after a change to the labels. */
export async function cached<Value>(key: unknown[], extract: () => Promise<Value>): Promise<Value> {
  const path = join(CACHE, `release-rows-${fingerprint([ANALYSIS_VERSION, ...key])}.json`);
  if (!existsSync(path)) writeFileSync(path, JSON.stringify(await extract()));
  return JSON.parse(readFileSync(path, 'utf8'));
}

export function tablesOf(project: string): Promise<Tables[]> {
  return cached([project, Object.keys(LEARNED_FEATURES)], () =>
    withProject(project, async ({ context, timeline, end, validation, test }) => {
      console.error(`Reading ${project}`);
      const lines = await Promise.all([...validation, ...test].map((point) => timeline.line(point)));
      const reader = await openSnapshotReader(context, [end, ...lines.flat()], TODAY);
      const tables: Tables[] = [];
      for (const line of lines) {
        const release = await trainingReleaseOf(context, reader, line);
        if (release.methods.length === 0) continue;
        const levels = Object.fromEntries(LEVELS.map((level) => [level, tableOf(release, level)]));
        const impact = {
          learned: learnedRows(release.files),
          factors: paperFactorRows(release),
          breakage: breakageLabels(release, () => true),
          surprise: surpriseLabels(release, reader.fixes),
        };
        tables.push({ project, time: release.span.point.time, impact, ...(levels as Record<Level, Table>) });
      }
      return tables;
    }),
  );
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
  return {
    learned: sample(labels, (row) => rows[row]!),
    paper: sample(within(2), (row) => paperRow(release[level][row]!, level)),
    defective: labels.reduce((sum, label) => sum + label, 0),
    fixedWithinAYear: within(1).filter(Boolean).length,
    pace: recentPace(release[level]),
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
