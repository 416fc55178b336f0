import { expect, test } from 'vitest';
import { Analyser } from '../../src/changes/analyser.ts';
import { withSignals } from '../../src/changes/signals/signals.ts';
import { settle } from '../../src/java/pending.ts';
import { treesOf } from './support.ts';

const BASE = 'class Base { int size() { return 0; } }';

test('lends both programs, with the files that the change leaves alone', async () => {
  const { objects, diff } = treesOf(
    { 'Base.java': BASE, 'A.java': 'class A { int f() { return 1; } }' },
    { 'Base.java': BASE, 'A.java': 'class A extends Base { int f() { return 2; } }' },
  );
  const supertypes = await new Analyser(objects).withModel(diff, ({ files: [file], before, after }) =>
    settle(() =>
      [before.hierarchy(file.before.classes[0]), after.hierarchy(file.after.classes[0])].map(({ known }) =>
        known.map(({ name }) => name),
      ),
    ),
  );
  expect(supertypes).toEqual([['A'], ['A', 'Base']]);
});

test('holds the tree until the model is given back, even for a change without Java or after a failure', async () => {
  const { objects, diff } = treesOf({ 'Base.java': BASE, 'a.yml': 'a' }, { 'Base.java': BASE, 'a.yml': 'b' });
  const [base] = await objects.changedFiles();
  const removal = { before: 'after', after: 'empty', files: [{ before: base.after, after: null, hunks: [] }] };
  const analyser = new Analyser(objects);
  const first = analyser.withModel(diff, async ({ tree }) => {
    await new Promise(setImmediate);
    return tree.named('Base.java').length;
  });
  const failed = analyser.withModel(removal, ({ tree }) => {
    throw new Error(`${tree.named('Base.java').length} left`);
  });
  await expect(failed).rejects.toThrow('0 left');
  expect(await first).toBe(1);
  expect(await analyser.withModel(diff, withSignals)).toEqual(await analyser.analyse(diff));
});
