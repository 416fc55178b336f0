// Recall and precision of the detected refactorings, on the commits that Tsantalis et al. labelled.
// CORPUS=... npx tsx bench/changes/oracle.ts
import { Analyser } from '../../src/changes/analyser.ts';
import type { Refactoring } from '../../src/changes/types.ts';
import { oracleCommits } from './oracle-commits.ts';
import {
  COLUMNS,
  figures,
  isHeldOut,
  judge,
  type LabelledCommit,
  NEWER,
  OLDER,
  scoredTypes,
  type Verdict,
} from './oracle-score.ts';

/** Each commit once, with its newest labels. */
const commits = [...new Map([...OLDER, ...NEWER].map((row) => [row.sha, row])).values()];
const findings = new Map<string, Refactoring[]>();
for await (const { row, objects, diff } of oracleCommits(commits)) {
  findings.set(row.sha, (await new Analyser(objects).analyse(diff)).refactorings);
}

const [olderTypes, newerTypes] = [scoredTypes(OLDER), scoredTypes(NEWER)];

function verdictsOn(rows: readonly LabelledCommit[]): Verdict[] {
  return rows.flatMap((row) => judge(row, findings.get(row.sha)!, NEWER.includes(row) ? newerTypes : olderTypes));
}

function printTable(title: string, rows: [string, Verdict[]][]): void {
  const lines = [
    [title, ...COLUMNS],
    ['---', ...COLUMNS.map(() => '--:')],
    ...rows.map(([name, verdicts]) => [name, ...figures(verdicts)]),
  ];
  console.log(`${lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n')}\n`);
}

const sets: [string, LabelledCommit[]][] = [
  ['All, with their newest labels', commits],
  ['Held out', commits.filter(isHeldOut)],
  ['Used for development', commits.filter((row) => !isHeldOut(row))],
  ['2019 labels', OLDER],
  ['2023 labels', NEWER],
];
printTable(
  'Commits',
  sets.map(([name, rows]) => [`${name} (${rows.length})`, verdictsOn(rows)]),
);
const all = verdictsOn(commits);
const types = [...new Set(all.map(({ type }) => type))].sort();
printTable(
  'Type',
  types.map((name) => [name, all.filter(({ type }) => type === name)]),
);
