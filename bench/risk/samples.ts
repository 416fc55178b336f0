// The labelled commits of one project, with their features.
import type { Change, Place } from '../../src/changes/types.ts';
import { groupBy } from '../../src/collections.ts';
import type { Cause } from '../../src/history/bugs/types.ts';
import type { Subject } from '../../src/history/evidence/subject.ts';
import type { RiskContext } from '../../src/risk/context.ts';
import { branchesOrJumps } from '../../src/risk/features/behaviour.ts';
import { type Features, featuresOf } from '../../src/risk/features/features.ts';
import { commitSubject } from '../../src/risk/indexed-subject.ts';
import { lineRows } from '../../src/risk/lines/features.ts';
import { exampleWeight } from '../../src/risk/model/labels.ts';
import { sumOf } from '../../src/totals.ts';
import { cached } from './cache.ts';
import { faultyLines } from './faulty-lines.ts';
import { type BlameLabel, blamedLines, blameLabels, type Regression, regressionsIn } from './labels.ts';
import { contextOf, nameOf, projectsOf, withHistory } from './project.ts';

export interface LineSample {
  row: number[];
  tokens: number;
  faulty: boolean;
}

/** A non-merge commit that touches production Java, or that JIT-Defects4J labels. */
export interface Sample {
  project: string;
  commit: string;
  time: number;
  /** Null when no production line needs review: the change is then clean before any model runs. */
  features: Features | null;
  /** The two simple rules: production lines added, and those with a branch or jump in existing files. Null without production Java. */
  rules: { added: number; branches: number } | null;
  blame: BlameLabel | null;
  /** Who says that it caused a regression. */
  regression: Regression['source'] | null;
  /**
   * Where the fixes that Foreshock traces to it lie: in a member that it edited, or only in code that it wrote anew.
   * Projects of JIT-Defects4J are not traced.
   */
  traced: 'edited' | 'new' | null;
  /** What it is worth as an example of traced fixes. */
  weight: number;
  /** Its added review lines, if some are known to be faulty. */
  lines: LineSample[];
}

/** A larger commit is an import of code. */
const MOST_LINES = 3000;
/** Lesser labels are plentiful, so only commits of a useful size keep their lines. */
const USEFUL_LINES = { from: 15, to: 400 };

/** Oldest first. */
export async function samplesOf(project: string): Promise<Sample[]> {
  const { columns, rows, samples } = await cached(project, async () => {
    const all = await withHistory(project, (history, tip) => collect(contextOf(history), nameOf(project), tip));
    const names = Object.keys(all.find(({ features }) => features)!.features!);
    return {
      columns: names,
      rows: all.map(({ features }) => features && names.map((name) => Number(features[name]!.toPrecision(6)))),
      samples: all.map((each) => ({ ...each, features: null })),
    };
  });
  return samples.map((sample, at) => ({
    ...sample,
    features: rows[at] ? Object.fromEntries(columns.map((name, column) => [name, rows[at]![column]!])) : null,
  }));
}

async function collect(context: RiskContext, project: string, tip: string): Promise<Sample[]> {
  const { history, bugs } = context;
  const labels = blameLabels().get(project) ?? new Map<string, BlameLabel>();
  const regressions = groupBy(await regressionsIn(project), ({ cause }) => cause);
  const fixes = labels.size > 0 ? [] : await bugs.fixesAt(tip);
  const traces = groupBy(
    fixes.flatMap(({ inducing }) => inducing),
    ({ commit }) => commit,
  );
  await history.index([...labels.keys()]);

  async function knownFaults(id: string, size: number): Promise<string[]> {
    const known = regressions.get(id)?.filter(({ fix }) => history.has(fix));
    if (known && size <= MOST_LINES)
      return (await Promise.all(known.map(({ fix }) => faultyLines(history, id, fix)))).flat();
    if (size < USEFUL_LINES.from || size > USEFUL_LINES.to) return [];
    return labels.has(id) ? (blamedLines().get(id) ?? []) : tracedLines(traces.get(id));
  }

  const samples: Sample[] = [];
  for (const commit of history.ancestry(tip, ...labels.keys()).commits) {
    const { id } = commit;
    const production = context.production(commit);
    if (commit.parents.length > 1 || (production.length === 0 && !labels.has(id))) continue;
    const subject = await commitSubject(context, commit);
    samples.push({
      project,
      commit: id,
      time: commit.committedAt,
      features: subject.review.files.length > 0 ? featuresOf(subject) : null,
      rules:
        production.length > 0
          ? { added: sumOf(production, ({ added }) => added), branches: branchesIn(subject.change) }
          : null,
      blame: labels.get(id) ?? null,
      regression: regressions.get(id)?.[0]?.source ?? null,
      traced: traces.has(id) ? placeOfFaults(subject, traces.get(id)!) : null,
      weight: exampleWeight(commit, traces.has(id), history.commit(tip).committedAt),
      lines: lineSamples(subject, new Set(await knownFaults(id, subject.review.added.length))),
    });
  }
  return samples.sort((a, b) => a.time - b.time);
}

function branchesIn({ files }: Change): number {
  const existing = files.filter(({ kind, before }) => kind === 'production' && before);
  return sumOf(existing, ({ added }) => sumOf(added, branchesOrJumps));
}

function keyOf({ path, line }: Place): string {
  return `${path} ${line}`;
}

function tracedLines(causes: readonly Cause[] = []): string[] {
  return causes.flatMap(({ lines }) => lines.map(keyOf));
}

function placeOfFaults({ review }: Subject, causes: readonly Cause[]): Sample['traced'] {
  const faulty = new Set(tracedLines(causes));
  const edited = review.elements.filter(({ kind, before }) => kind !== 'class' && before);
  return edited.some(({ added }) => added.some((line) => faulty.has(keyOf(line)))) ? 'edited' : 'new';
}

function lineSamples({ change, review }: Subject, faulty: ReadonlySet<string>): LineSample[] {
  if (!review.added.some((line) => faulty.has(keyOf(line)))) return [];
  return lineRows(change, review).map((row, at) => {
    const line = review.added[at]!;
    const rounded = row.map((value) => Number(value.toPrecision(6)));
    return { row: rounded, tokens: line.tokens, faulty: faulty.has(keyOf(line)) };
  });
}

/** Of every project that the model learns from. JIT-Defects4J's test rows are among them. */
export async function trainingSamples(): Promise<Sample[]> {
  const samples: Sample[][] = [];
  for (const project of projectsOf('training')) samples.push(await samplesOf(project));
  return samples.flat();
}
