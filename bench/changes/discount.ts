/**
 * The share of code lines that a reviewer is spared, by proofs and by repeats. `discount.ts` takes the recent clean-ups,
 * `discount.ts --unseen` 100 from other projects, and `discount.ts owner/name` a whole history. `--commits` prints each
 * commit's counts, to compare two versions.
 */
import { Analyser } from '../../src/changes/analyser.ts';
import { findRepeats } from '../../src/changes/repeats/repeats.ts';
import { groupBy } from '../../src/collections.ts';
import type { Commit } from '../../src/git/types.ts';
import { JAVA_EXTENSION } from '../../src/java/paths.ts';
import { lineCounts } from '../../src/risk/counts.ts';
import { meanOf, sumOf } from '../../src/totals.ts';
import { subjectLine } from '../../src/words.ts';
import { openClone, readCsv } from '../corpus.ts';

/** The share of a smaller clean-up is mostly noise. */
const LEAST_LINES = 10;
/** How many of its newest clean-ups each project gives. No proof or pattern may be developed on these. */
const UNSEEN = {
  'apolloconfig/apollo': 17,
  'thingsboard/tbmq': 17,
  'traccar/traccar': 17,
  'google/gson': 17,
  'apache/commons-io': 16,
  'brettwooldridge/HikariCP': 16,
};
const CLEAN_UP = /\b(refactor|clean(ed|ing)?[ -]?up|simplif|tidy|moderni[sz]|polish)/i;

interface Counts {
  code: number;
  proven: number;
  repeated: number;
}

/** The chosen commits, newest first and without merges, until `most` of them are large enough to count. */
async function measure(name: string, isChosen: (commit: Commit) => boolean, most = Infinity): Promise<Counts[]> {
  const repository = await openClone(name);
  const analyser = new Analyser(repository);
  const history = await repository.commits([await repository.resolve('HEAD')]);
  const all: Counts[] = [];
  for (const { id, parents } of history.filter((commit) => commit.parents.length < 2 && isChosen(commit)).reverse()) {
    const { review, distinct, moved, refactored } = await analyser.withModel(
      await repository.diff(parents[0] ?? null, id, JAVA_EXTENSION),
      async (model) => lineCounts(model.change, await findRepeats(model, model.change)),
    );
    const counts = { code: review + moved + refactored, proven: moved + refactored, repeated: review - distinct };
    if (process.argv.includes('--commits')) console.log(name, id, counts.code, counts.proven, counts.repeated);
    all.push(counts);
    if (all.filter(isLarge).length === most) break;
  }
  await repository.close();
  return all;
}

function isLarge({ code }: Counts): boolean {
  return code >= LEAST_LINES;
}

function report(title: string, all: readonly Counts[]): void {
  function parts(share: (part: 'proven' | 'repeated') => number): string {
    const [proven, repeated] = [share('proven'), share('repeated')];
    return `${(proven + repeated).toFixed(3)} (${proven.toFixed(3)} proven, ${repeated.toFixed(3)} repeated)`;
  }
  const large = all.filter(isLarge);
  const mean = parts((part) => meanOf(large, (counts) => counts[part] / counts.code));
  const pooled = parts((part) => sumOf(all, (counts) => counts[part]) / sumOf(all, ({ code }) => code));
  console.log(`${title}: ${mean} on average over ${large.length} commits of ${LEAST_LINES} or more code lines;`);
  console.log(`  ${pooled} of all production code lines`);
}

const name = process.argv.slice(2).find((argument) => !argument.startsWith('--'));
const all: Counts[] = [];
if (name) report(name, await measure(name, () => true));
else if (process.argv.includes('--unseen')) {
  for (const [project, most] of Object.entries(UNSEEN)) {
    const counts = await measure(project, (commit) => CLEAN_UP.test(subjectLine(commit)), most);
    report(project, counts);
    all.push(...counts);
  }
  report('Unseen clean-ups', all);
} else {
  for (const [project, rows] of groupBy(readCsv('clean-ups.csv'), (row) => row.repository!))
    all.push(...(await measure(project, ({ id }) => rows.some(({ commit }) => id.startsWith(commit!)))));
  report('Clean-ups', all);
}
