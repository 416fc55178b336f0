// Labels that do not come from Foreshock's own tracing.
import { groupBy } from '../../src/collections.ts';
import { minedRegressions, minedRepositories } from '../bugs/mining/corpus.ts';
import { readCsv } from '../corpus.ts';

export type Part = 'train' | 'valid' | 'test';

/** A row of JIT-Defects4J, with the benchmark's own counts. */
export interface BlameLabel {
  buggy: boolean;
  timeSplit: Part;
  split: Part;
  added: number;
  deleted: number;
}

export interface Regression {
  cause: string;
  fix: string;
  /** `listed` in `regressions.csv`, or `mined` from the project's messages. */
  source: 'listed' | 'mined';
}

let labels: Map<string, Map<string, BlameLabel>> | undefined;
let lines: Map<string, string[]> | undefined;

/** By project, and then by commit in order of date. */
export function blameLabels(): Map<string, Map<string, BlameLabel>> {
  labels ??= new Map(
    [...groupBy(readCsv('commit-labels.csv'), (row) => row.github_repo!)].map(([project, rows]) => [
      project,
      new Map(
        rows.map(({ sha, buggy, time_split, split, la, ld }) => [
          sha!,
          {
            buggy: buggy === '1',
            timeSplit: time_split as Part,
            split: split as Part,
            added: Number(la),
            deleted: Number(ld),
          },
        ]),
      ),
    ]),
  );
  return labels;
}

/** JIT-Defects4J's buggy lines by commit, as `path line`. */
export function blamedLines(): Map<string, string[]> {
  lines ??= new Map(
    [...groupBy(readCsv('buggy-lines.csv'), ({ sha }) => sha!)].map(([sha, rows]) => [
      sha,
      rows.map(({ path, line }) => `${path} ${line}`),
    ]),
  );
  return lines;
}

export async function regressionsIn(project: string): Promise<Regression[]> {
  const listed = readCsv('regressions.csv').filter(({ repository }) => repository === project);
  const mined = await minedRegressions(minedRepositories().filter(({ repository }) => repository === project));
  return [
    ...listed.map(({ cause, fix }): Regression => ({ cause: cause!, fix: fix!, source: 'listed' })),
    ...mined.map(({ cause, fix }): Regression => ({ cause, fix, source: 'mined' })),
  ];
}
