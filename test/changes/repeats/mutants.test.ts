import fc from 'fast-check';
import { expect, it } from 'vitest';
import { mutantsOf } from '../mutants.ts';
import { classOf, repeatsOf } from './support.ts';

/** An expression before and after an edit. `X` and `Y` stand for what varies from place to place. */
const EDITS = [
  ['X.isNode(Y)', 'X.nameIs(Y)'],
  ['X.normalName().equals(Y)', 'X.nameIs(Y)'],
  ['X.equals(Y)', 'Objects.equals(X, Y)'],
  ['X.find(Y).size() == 0', 'X.find(Y).isEmpty()'],
  ['X.has(Y)', 'X.has(Y, n + 1)'],
  ['X.all().collect(Collectors.toList()).contains(Y)', 'X.all().toList().contains(Y)'],
  ['X.depth(Y) < 8', 'X.level(Y) <= 7'],
];
const STATEMENTS = [
  'use(E, n + 2);',
  'if (E && n != 3)\nb.drop("x");\nn++;',
  'a.flag = n >= 1 ||\nE;',
  'b.open(4);\nuse(E);\nb.close(n - 5);',
];
const place = fc.record({
  statement: fc.constantFrom(...STATEMENTS),
  x: fc.constantFrom('a', 'b', 'a.parent()'),
  y: fc.constantFrom('"p"', '"q"', 'b', '6'),
});

it('never folds a mutant that is planted in one repeat', async () => {
  let [planted, stillFolded] = [0, 0];
  const property = fc.asyncProperty(
    fc.constantFrom(...EDITS),
    fc.array(place, { minLength: 4, maxLength: 6 }),
    fc.nat(),
    async (edit, places, choice) => {
      const [before, after] = edit.map((code) =>
        classOf(places.map(({ statement, x, y }) => statement.replace('E', code.replace('X', x).replace('Y', y)))),
      );
      const mutants = mutantsOf(Buffer.from(after!['A.java']!));
      const mutant = mutants[choice % mutants.length]!;
      const { repeats } = await repeatsOf(before!, { 'A.java': mutant.source() });
      const folded = repeats.flatMap(({ places }) => places.slice(1)).flatMap(({ added }) => added);
      // Two statements that swap can leave one of them a true repeat. The other shows the swap.
      const hidden = mutant.lines.filter((line) => folded.includes(line));
      expect(hidden.length, mutant.source().toString()).toBeLessThan(mutant.kind === 'order' ? mutant.lines.length : 1);
      planted++;
      stillFolded += Number(folded.length > 0);
    },
  );
  await fc.assert(property, { seed: 17, numRuns: 200 });
  expect(stillFolded / planted).toBeGreaterThan(0.9);
});
