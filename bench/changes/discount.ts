/**
 * The share of code lines that a reviewer is spared: on a repository's history, and on the recent clean-ups.
 * `discount.ts [owner/name]` takes one or the other. `--commits` prints each commit's counts, to compare two versions.
 */
import { Analyser } from '../../src/changes/analyser.ts';
import { needsReview } from '../../src/changes/categories.ts';
import { groupBy } from '../../src/collections.ts';
import { JAVA_EXTENSION } from '../../src/java/paths.ts';
import { openClone, readCsv } from '../corpus.ts';

/** The share of a smaller clean-up is mostly noise. */
const LEAST_LINES = 10;

interface Counts {
  code: number;
  spared: number;
}

/** Without `revisions`, every commit but the merges. */
async function measure(name: string, revisions?: string[]): Promise<Counts[]> {
  const repository = await openClone(name);
  const analyser = new Analyser(repository);
  const history = await repository.commits([await repository.resolve('HEAD')]);
  const chosen = history.filter(
    ({ id, parents }) => revisions?.some((each) => id.startsWith(each)) ?? parents.length < 2,
  );
  const all: Counts[] = [];
  for (const { id, parents } of chosen) {
    const { files } = await analyser.analyse(await repository.diff(parents[0] ?? null, id, JAVA_EXTENSION));
    const code = files
      .filter(({ kind }) => kind === 'production')
      .flatMap(({ added, deleted }) => [...added, ...deleted])
      .filter(({ category }) => category !== 'Cosmetic');
    const spared = code.filter(({ category }) => !needsReview(category)).length;
    if (process.argv.includes('--commits')) console.log(name, id, code.length, spared);
    all.push({ code: code.length, spared });
  }
  await repository.close();
  return all;
}

function report(title: string, all: readonly Counts[]): void {
  const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
  const pooled = sum(all.map(({ spared }) => spared)) / sum(all.map(({ code }) => code));
  const shares = all.filter(({ code }) => code >= LEAST_LINES).map(({ code, spared }) => spared / code);
  console.log(
    `${title}: ${pooled.toFixed(4)} of all production code lines;`,
    `${(sum(shares) / shares.length).toFixed(4)} on average over ${shares.length} commits of ${LEAST_LINES} or more`,
  );
}

const name = process.argv.slice(2).find((argument) => !argument.startsWith('--'));
if (name) report(name, await measure(name));
else {
  const all: Counts[] = [];
  for (const [repository, rows] of groupBy(readCsv('clean-ups.csv'), (row) => row.repository!)) {
    all.push(
      ...(await measure(
        repository,
        rows.map(({ commit }) => commit!),
      )),
    );
  }
  report('Clean-ups', all);
}
