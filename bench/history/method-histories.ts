/**
 * Method histories against CodeShovel's oracle, as corrected by CodeTracker's authors.
 *
 *     npx tsx bench/history/method-histories.ts [--mistakes] [owner/name ...]
 */
import { parseArgs } from 'node:util';
import { quantile } from 'simple-statistics';
import { openHistory } from '../../src/history/history.ts';
import { elementAt } from '../../src/history/why.ts';
import { CACHE, openClone, readJsonLines } from '../corpus.ts';

interface Listed {
  sha: string;
  changes: string[];
}

interface Method {
  repo: string;
  startSha: string;
  file: string;
  method: string;
  line: number;
  expected: Listed[];
}

interface Result {
  method: Method;
  found: Listed[];
  milliseconds: number;
}

/** The kinds of change that each view leaves out, on both sides. */
const VIEWS: Record<string, string[]> = {
  'Changes to the method': ['documentation change', 'comment change', 'container change'],
  'With Javadoc and container changes': [],
};

async function trace(name: string, methods: Method[]): Promise<Result[]> {
  const repository = await openClone(name);
  const history = await openHistory(repository, { cache: CACHE });
  const tips = [...new Set(methods.map((method) => method.startSha))];
  await history.index(tips);
  const results: Result[] = [];
  for (const method of methods) {
    const start = performance.now();
    const { element, commits } = await elementAt(history, method.startSha, method.file, method.line);
    const milliseconds = performance.now() - start;
    if (element.name !== method.method) console.error(`${method.file}:${method.line} is in ${element.key}`);
    results.push({ method, milliseconds, found: commits.map(({ commit, changes }) => ({ sha: commit, changes })) });
  }
  await history.close();
  await repository.close();
  return results;
}

function compare({ method, found }: Result, dropped: string[]): Record<'right' | 'extra' | 'missed', Listed[]> {
  const [truth, ours] = [method.expected, found].map((commits) =>
    commits.filter(({ changes }) => changes.some((change) => !dropped.includes(change))),
  ) as [Listed[], Listed[]];
  const among = (commits: Listed[], { sha }: Listed) => commits.some((commit) => commit.sha === sha);
  return {
    right: ours.filter((commit) => among(truth, commit)),
    extra: ours.filter((commit) => !among(truth, commit)),
    missed: truth.filter((commit) => !among(ours, commit)),
  };
}

function score(results: Result[], dropped: string[]): Record<string, number> {
  const compared = results.map((result) => compare(result, dropped));
  const [right, extra, missed] = (['right', 'extra', 'missed'] as const).map(
    (part) => compared.flatMap((comparison) => comparison[part]).length,
  ) as [number, number, number];
  const share = (wrong: number) => Number((right / (right + wrong)).toFixed(3));
  return { right, extra, missed, precision: share(extra), recall: share(missed) };
}

function printMistakes(result: Result): void {
  const { extra, missed } = compare(result, Object.values(VIEWS)[0]!);
  if (extra.length + missed.length === 0) return;
  console.log(`${result.method.repo} ${result.method.file}:${result.method.line} ${result.method.method}`);
  for (const { sha, changes } of extra) console.log(`  extra  ${sha.slice(0, 10)} ${changes.join(', ')}`);
  for (const { sha, changes } of missed) console.log(`  missed ${sha.slice(0, 10)} ${changes.join(', ')}`);
}

const { values, positionals } = parseArgs({ options: { mistakes: { type: 'boolean' } }, allowPositionals: true });
const methods = readJsonLines<Method>('method-histories.jsonl');
const names = positionals.length > 0 ? positionals : [...new Set(methods.map((method) => method.repo))];
const byRepository: Record<string, Result[]> = {};
for (const name of names) {
  byRepository[name] = await trace(
    name,
    methods.filter((method) => method.repo === name),
  );
}
const all = Object.values(byRepository).flat();
if (values.mistakes) all.forEach(printMistakes);
for (const [view, dropped] of Object.entries(VIEWS)) {
  console.log(view);
  const groups = Object.entries({ ...byRepository, all });
  console.table(Object.fromEntries(groups.map(([name, results]) => [name, score(results, dropped)])));
}
const times = all.map((result) => result.milliseconds);
const [median, high, longest] = [0.5, 0.95, 1].map((share) => quantile(times, share).toFixed(1));
console.log(`Milliseconds a method: median ${median}, 95th percentile ${high}, longest ${longest}`);
