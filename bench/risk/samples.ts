import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { groupBy } from '../../src/collections.ts';
import { changesBehaviour } from '../../src/history/evidence/past.ts';
import type { Subject } from '../../src/history/evidence/subject.ts';
import type { RiskContext } from '../../src/risk/context.ts';
import { type Features, featuresOf } from '../../src/risk/features/features.ts';
import { authorshipOf, commitSubject, subjectOf } from '../../src/risk/indexed-subject.ts';
import { lineRows } from '../../src/risk/lines/features.ts';
import { landingsOf } from '../../src/risk/model/landings.ts';
import { type ShippedModel, shippedModel } from '../../src/risk/model/shipped-model.ts';
import { CACHE, readCsv } from '../corpus.ts';
import { contextOf, withHistory } from './project.ts';

export type Part = 'train' | 'valid' | 'test';

interface LabelRow {
  github_repo: string;
  sha: string;
  buggy: string;
  time_split: Part;
  split: Part;
  la: string;
  ld: string;
}

/** A labelled change of JIT-Defects4J. */
export interface Sample {
  project: string;
  timeSplit: Part;
  buggy: boolean;
  /** Null when no production line needs review: the change is then clean before any model runs. */
  features: Features | null;
}

export interface CommitSample extends Sample {
  commit: string;
  split: Part;
  /** The benchmark's own counts. */
  added: number;
  deleted: number;
  /** For a buggy commit, its added review lines. */
  lines: { row: number[]; buggy: boolean }[];
}

export interface Samples {
  commits: CommitSample[];
  /** Net changes of merged branches and of series, buggy when any of their commits is. */
  landings: Sample[];
}

/** A net change has to be analysed afresh, and calibrating needs few. */
const LANDING_STRIDE = 5;

export function labelRows(): Map<string, LabelRow[]> {
  return groupBy(readCsv<LabelRow>('commit-labels.csv'), (row) => row.github_repo);
}

/** Members are `commit path line`. */
export function buggyLines(): Set<string> {
  return new Set(readCsv('buggy-lines.csv').map(({ sha, path, line }) => `${sha} ${path} ${line}`));
}

/** A project as far as the benchmark reaches, for `withHistory`. Its rows are in order of date. */
export function labelledPart(rows: LabelRow[]): string {
  return `${rows[0]!.github_repo}@${rows.at(-1)!.sha}`;
}

function samplesPath(model: ShippedModel): string {
  return join(CACHE, `risk-samples-${model.id}`);
}

/** Keeps the samples that a model came from, so that measuring it need not compute them again. */
export function saveSamples(samples: Samples, model: ShippedModel): void {
  writeFileSync(samplesPath(model), serialize(samples));
}

export async function readSamples(): Promise<Samples> {
  const path = samplesPath(shippedModel());
  if (!existsSync(path)) saveSamples(await collectSamples(), shippedModel());
  return deserialize(readFileSync(path));
}

/** Indexes the projects if need be. Commits come oldest first within each project. */
export async function collectSamples(): Promise<Samples> {
  const blamed = buggyLines();
  const samples: Samples = { commits: [], landings: [] };
  for (const [project, rows] of labelRows()) {
    await withHistory(labelledPart(rows), async (history, tip) => {
      await history.index(rows.map(({ sha }) => sha));
      const context = contextOf(history);
      for (const row of rows) samples.commits.push(await commitSample(context, row, blamed));
      samples.landings.push(...(await landingSamples(context, tip, rows)));
    });
    console.error(`Read ${project}`);
  }
  return samples;
}

async function commitSample(context: RiskContext, row: LabelRow, blamed: Set<string>): Promise<CommitSample> {
  const subject = await commitSubject(context, context.history.commit(row.sha));
  const buggy = row.buggy === '1';
  const lines = (buggy ? lineRows(subject.change, subject.review) : []).map((values, at) => {
    const { path, line } = subject.review.added[at]!;
    return { row: values, buggy: blamed.has(`${row.sha} ${path} ${line}`) };
  });
  const about = { project: row.github_repo, commit: row.sha, timeSplit: row.time_split, split: row.split };
  return { ...about, buggy, added: Number(row.la), deleted: Number(row.ld), features: modelled(subject), lines };
}

async function landingSamples(context: RiskContext, tip: string, rows: LabelRow[]): Promise<Sample[]> {
  const { history } = context;
  const labels = new Map(rows.map((row) => [row.sha, row]));
  const labelled = landingsOf(history, tip).filter(({ commits }) => {
    const parts = commits.filter(changesBehaviour);
    return parts.length > 0 && parts.every(({ id }) => labels.has(id));
  });
  const samples: Sample[] = [];
  for (const { commits, onto, head } of labelled.filter((_, at) => at % LANDING_STRIDE === 0)) {
    const base = history.isAncestor(onto, head) ? onto : await history.repository.mergeBase(onto, head);
    const record = await (commits.length === 1 ? history.record(commits[0]!.id) : history.overlay(base, head));
    const parts = commits.flatMap(({ id }) => labels.get(id) ?? []);
    samples.push({
      project: parts[0]!.github_repo,
      timeSplit: parts.some((part) => part.time_split === 'test') ? 'test' : parts.at(-1)!.time_split,
      buggy: parts.some(({ buggy }) => buggy === '1'),
      features: modelled(subjectOf(context, record, base, authorshipOf(commits))),
    });
  }
  return samples;
}

function modelled(subject: Subject): Features | null {
  return subject.review.files.length > 0 ? featuresOf(subject) : null;
}
