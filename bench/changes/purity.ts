/** Purity of refactorings against the PurityChecker authors' labels. Usage: purity.ts [test|train] [--errors] */
import { Analyser } from '../../src/changes/analyser.ts';
import { readJsonLines } from '../corpus.ts';
import { type OracleRow, oracleCommits } from './oracle-commits.ts';
import { type Label, named } from './oracle-labels.ts';

interface Row extends OracleRow {
  set: string;
  refactorings: (Label & { pure: boolean })[];
}

const set = process.argv.includes('train') ? 'train' : 'test';
const rows = readJsonLines<Row>('refactoring-purity.jsonl').filter((row) => row.set === set);
const counts = new Map<string, { labelledPure: number; found: number; right: number; wrong: number }>();

for await (const { row, objects, diff } of oracleCommits(rows)) {
  const { refactorings } = await new Analyser(objects).analyse(diff);
  for (const label of row.refactorings) {
    const ours = named(label, refactorings);
    // A label names its methods without telling overloads or classes apart, so all that fit must agree.
    const pure = ours.length > 0 && ours.every((each) => each.pure);
    for (const key of [label.type, 'All']) {
      const count = counts.get(key) ?? { labelledPure: 0, found: 0, right: 0, wrong: 0 };
      count.labelledPure += Number(label.pure);
      count.found += Number(label.pure && ours.length > 0);
      count.right += Number(pure && label.pure);
      count.wrong += Number(pure && !label.pure);
      counts.set(key, count);
    }
    const wanted = pure ? !label.pure : label.pure && process.argv.includes('--errors');
    const kind = pure ? 'False pure' : ours.length > 0 ? 'Unproven' : 'Not found';
    if (wanted) console.log(`${kind}: ${row.dir} ${row.sha.slice(0, 8)} ${label.description}`);
  }
}

console.log(
  '\n| Type | Labelled pure | Detected | Proven pure | False pure | Precision | Recall |\n|---|---|---|---|---|---|---|',
);
for (const [type, { labelledPure, found, right, wrong }] of [...counts].sort(
  (a, b) => a[1].labelledPure - b[1].labelledPure,
)) {
  const [precision, recall] = [right / (right + wrong), right / labelledPure].map((share) =>
    Number.isNaN(share) ? '' : share.toFixed(3),
  );
  console.log(`| ${type} | ${labelledPure} | ${found} | ${right} | ${wrong} | ${precision} | ${recall} |`);
}
