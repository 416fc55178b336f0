/**
 * Purity of refactorings against the PurityChecker authors' labels. Usage: purity.ts [train] [--errors] [--clones]
 * The labels come with the changed files alone. `--clones` compares that with the whole tree, where a clone is at hand.
 */

import { Analyser } from '../../src/changes/analyser.ts';
import type { Change } from '../../src/changes/types.ts';
import { JAVA_EXTENSION } from '../../src/java/paths.ts';
import { findClone, openClone, readJsonLines } from '../corpus.ts';
import { type OracleRow, oracleCommits } from './oracle-commits.ts';
import { type Label, named } from './oracle-labels.ts';

interface Row extends OracleRow {
  set: string;
  refactorings: (Label & { pure: boolean })[];
}

const set = process.argv.includes('train') ? 'train' : 'test';
const clones = process.argv.includes('--clones');
const rows = readJsonLines<Row>('refactoring-purity.jsonl').filter(
  (row) => row.set === set && (!clones || findClone(row.repo)),
);
const counts = new Map<string, { labelledPure: number; found: number; right: number; wrong: number }>();

function score(row: Row, { refactorings }: Change, groupsOf: (label: Label) => string[]): void {
  for (const label of row.refactorings) {
    const ours = named(label, refactorings);
    // A label names its methods without telling overloads or classes apart, so all that fit must agree.
    const pure = ours.length > 0 && ours.every((each) => each.pure);
    for (const group of groupsOf(label)) {
      const count = counts.get(group) ?? { labelledPure: 0, found: 0, right: 0, wrong: 0 };
      count.labelledPure += Number(label.pure);
      count.found += Number(label.pure && ours.length > 0);
      count.right += Number(pure && label.pure);
      count.wrong += Number(pure && !label.pure);
      counts.set(group, count);
    }
    const wanted = pure ? !label.pure : label.pure && process.argv.includes('--errors');
    const kind = pure ? 'False pure' : ours.length > 0 ? 'Unproven' : 'Not found';
    if (wanted) console.log(`${kind}: ${row.dir} ${row.sha.slice(0, 8)} ${label.description}`);
  }
}

async function inClone({ repo, parent, sha }: Row): Promise<Change | null> {
  const repository = await openClone(repo);
  const present = (await repository.hasObject(sha)) && (await repository.hasObject(parent));
  const change = present
    ? await new Analyser(repository).analyse(await repository.diff(parent, sha, JAVA_EXTENSION))
    : null;
  await repository.close();
  return change;
}

for await (const { row, objects, diff } of oracleCommits(rows)) {
  const whole = clones ? await inClone(row) : null;
  if (clones && !whole) continue;
  score(row, await new Analyser(objects).analyse(diff), ({ type }) => (clones ? ['Changed files'] : [type, 'All']));
  if (whole) score(row, whole, () => ['Whole tree']);
}

console.log(
  '\n| | Labelled pure | Detected | Proven pure | False pure | Precision | Recall |\n|---|---|---|---|---|---|---|',
);
for (const [group, { labelledPure, found, right, wrong }] of [...counts].sort(
  (a, b) => a[1].labelledPure - b[1].labelledPure,
)) {
  const [precision, recall] = [right / (right + wrong), right / labelledPure].map((share) =>
    Number.isNaN(share) ? '' : share.toFixed(3),
  );
  console.log(`| ${group} | ${labelledPure} | ${found} | ${right} | ${wrong} | ${precision} | ${recall} |`);
}
