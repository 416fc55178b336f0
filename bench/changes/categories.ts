/**
 * Analyses every commit of the labelled repositories, and puts the shares of the categories beside the CAT paper's.
 * `--labelled` takes only the commits that have a label, which gives the same table in a third of the time.
 */

import { Analyser } from '../../src/changes/analyser.ts';
import { CATEGORIES, type Category } from '../../src/changes/categories.ts';
import { JAVA_EXTENSION } from '../../src/java/paths.ts';
import { percent } from '../../src/words.ts';
import { openClone, readCsv } from '../corpus.ts';

/** Table IV: added lines of the labelled commits, without those of more than 1,000 changed lines. */
const PAPER: [string, number, (category: Category) => boolean][] = [
  ['Add', 0.781, (category) => category === 'Add'],
  ['Edit', 0.111, (category) => category === 'Add_Edit'],
  ['Refactored', 0.087, (category) => category === 'Add_Move' || category === 'Add_Refactoring'],
  ['Propagated', 0.007, (category) => category.endsWith('Propagation')],
  ['Tangled', 0.014, (category) => category !== 'Add_Edit' && category.endsWith('Edit')],
  ['Cosmetic', Number.NaN, (category) => category === 'Cosmetic'],
];
const LARGEST_COMMIT = 1000;

const rows = readCsv('commit-labels.csv');
const labelled = new Set(rows.map(({ sha }) => sha));
const inTable = new Map<Category, number>();
const everywhere = new Map<Category, number>();
const gaps = new Map<string, number>();
let [commits, pure] = [0, 0];

for (const name of new Set(rows.map((row) => row.github_repo!))) {
  const repository = await openClone(name);
  const analyser = new Analyser(repository);
  const history = (await repository.commits([await repository.resolve('HEAD')])).filter(
    ({ id, parents }) => parents.length < 2 && (labelled.has(id) || !process.argv.includes('--labelled')),
  );
  for (const { id, parents } of history) {
    const change = await analyser.analyse(await repository.diff(parents[0] ?? null, id, JAVA_EXTENSION));
    const lines = change.files.flatMap(({ added, deleted }) => [...added, ...deleted]);
    const counts = labelled.has(id) && lines.length <= LARGEST_COMMIT;
    for (const { category } of lines) everywhere.set(category, (everywhere.get(category) ?? 0) + 1);
    for (const { category } of counts ? change.files.flatMap(({ added }) => added) : []) {
      inTable.set(category, (inTable.get(category) ?? 0) + 1);
    }
    for (const reason of new Set(change.gaps.map((gap) => gap.reason))) gaps.set(reason, (gaps.get(reason) ?? 0) + 1);
    if (change.gaps.some(({ reason }) => reason === 'failed')) console.log(`Failed: ${name} ${id}`);
    commits++;
    pure += Number(change.pure && lines.length > 0);
  }
  console.error(`${name}: ${history.length} commits`);
  await repository.close();
}

function sum(counts: Map<Category, number>, chosen: (category: Category) => boolean): number {
  return [...counts].reduce((total, [category, count]) => total + (chosen(category) ? count : 0), 0);
}

console.log(`${commits} commits, ${pure} of them pure changes to Java. Commits with gaps:`, Object.fromEntries(gaps));
console.log('\n| Added lines | Paper | All lines | Code lines |\n|---|---|---|---|');
const [all, code] = [sum(inTable, () => true), sum(inTable, (category) => category !== 'Cosmetic')];
for (const [title, share, chosen] of PAPER) {
  const lines = sum(inTable, chosen);
  const cells = [share, lines / all, title === 'Cosmetic' ? Number.NaN : lines / code];
  console.log(
    `| ${title} | ${cells.map((cell) => (Number.isNaN(cell) ? '' : `${(100 * cell).toFixed(1)}%`)).join(' | ')} |`,
  );
}
const total = sum(everywhere, () => true);
console.log(
  `\n${CATEGORIES.map((category) => `${category} ${percent((everywhere.get(category) ?? 0) / total)}`).join(', ')}`,
);
