// Fixes found from messages alone, against Jira's issue types and the Commons changelogs.
// Usage: tsx bench/bugs/fixes.ts [--fit]
import { readdirSync } from 'node:fs';
import { fileKind } from '../../src/builds/file-kinds.ts';
import { runGit } from '../../src/git/process.ts';
import { cuesIn, saysFix } from '../../src/history/bugs/message.ts';
import { trainLogistic } from '../../src/learning/logistic.ts';
import { classification } from '../../src/learning/measures.ts';
import { keysIn } from '../../src/trackers/keys.ts';
import { dataPath, openClone, readCsv } from '../corpus.ts';

const JIRA = {
  AMQ: 'activemq',
  GROOVY: 'groovy',
  IVY: 'ant-ivy',
  MNG: 'maven',
  NUTCH: 'nutch',
  OPENJPA: 'openjpa',
  TIKA: 'tika',
  ZOOKEEPER: 'zookeeper',
};
/** The cues were chosen and weighted on these. The other projects are held out. */
const TUNING = /^(activemq|groovy|tika|ant-ivy|commons-(lang|math|vfs|net|dbcp|codec|bcel|cli))$/;
const KEYWORDS = /\b(fix(e[sd]|ing)?|bug(s|fix)?|defects?|patch)\b/i;

/** Whether a key is a bug's; undefined where the ground truth does not tell. */
type Truth = (key: string) => boolean | undefined;

interface Example {
  project: string;
  message: string;
  bug: number;
}

/** The lists hold bugs only, so any other number within a list's range is no bug. */
function jiraTruth(project: string): Truth {
  const numbers = new Set(readCsv(`jira/${project}.csv`).map(({ key }) => Number(key!.split('-')[1])));
  const [lowest, highest] = [Math.min(...numbers), Math.max(...numbers)];
  return (key) => {
    const number = key.startsWith(`${project}-`) ? Number(key.split('-')[1]) : 0;
    return number >= lowest && number <= highest ? numbers.has(number) : undefined;
  };
}

function changelogTruth(file: string): Truth {
  const fixes = new Map<string, boolean>();
  for (const { key, action } of readCsv(`changelogs/${file}`)) fixes.set(key!, action === 'fix' || !!fixes.get(key!));
  return (key) => fixes.get(key);
}

/** The commits that touch production Java and name an issue of known type. */
async function examplesOf(project: string, truth: Truth): Promise<Example[]> {
  const repository = await openClone(`apache/${project}`);
  const log = [
    'log',
    '--no-merges',
    '--no-renames',
    '--name-only',
    '--format=%x01%B%x02',
    await repository.resolve('HEAD'),
  ];
  const output = await runGit(repository.location.sandbox, log);
  await repository.close();
  return output
    .toString()
    .split('\x01')
    .slice(1)
    .flatMap((commit) => {
      const [message = '', paths = ''] = commit.split('\x02');
      const types = keysIn(message)
        .map(truth)
        .filter((type) => type !== undefined);
      const production = paths.split('\n').some((path) => fileKind(path) === 'production');
      return production && types.length > 0 ? [{ project, message, bug: +types.includes(true) }] : [];
    });
}

function row(name: string, examples: readonly Example[]): string {
  const labels = examples.map(({ bug }) => bug);
  const [ours, keywords, all] = [saysFix, (message: string) => KEYWORDS.test(message), () => true].map((rule) => {
    const { precision, recall, f1 } = classification(
      examples.map(({ message }) => +rule(message)),
      labels,
      1,
    );
    return [precision, recall, f1].map((value) => value.toFixed(2));
  });
  return `| ${[name, examples.length, ...ours!, ...keywords!, all![2]].join(' | ')} |`;
}

const projects: [string, Truth][] = [
  ...Object.entries(JIRA).map(([key, name]): [string, Truth] => [name, jiraTruth(key)]),
  ...readdirSync(dataPath('changelogs')).map((file): [string, Truth] => [
    file.replace('.csv', ''),
    changelogTruth(file),
  ]),
];
const examples: Example[] = [];
console.log('| Project | Commits | Precision | Recall | F1 | Keywords: precision | recall | F1 | Every commit: F1 |');
for (const [project, truth] of projects) {
  const own = await examplesOf(project, truth);
  console.log(row(TUNING.test(project) ? `${project} (tuning)` : project, own));
  examples.push(...own);
}
const tuning = examples.filter(({ project }) => TUNING.test(project));
console.log(row('Tuning projects, pooled', tuning));
console.log(
  row(
    'Held-out projects, pooled',
    examples.filter(({ project }) => !TUNING.test(project)),
  ),
);

if (process.argv.includes('--fit')) {
  const rows = tuning.map(({ message }) => cuesIn(message).map(Number));
  const { intercept, coefficients } = trainLogistic({ rows, labels: tuning.map(({ bug }) => bug) });
  console.log('Intercept and weights:', [intercept, ...coefficients].map((weight) => weight.toFixed(2)).join(' '));
}
