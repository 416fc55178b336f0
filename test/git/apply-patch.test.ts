import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyPatch } from '../../src/git/diff-output.ts';
import { TestRepository } from '../support/repository.ts';

const pieces = ['a\n', 'b\n', '\n', 'c\r\n', '+d\n', '-e\n', '\\ f\n', '@@ -1 +1 @@\n', 'index g\n', 'é', '\r'];
const text = fc.array(fc.constantFrom(...pieces), { maxLength: 8 }).map((parts) => parts.join(''));

test("a patch makes exactly git's new version, whatever ends its lines", async () => {
  const pairs = fc.sample(fc.tuple(text, text), { seed: 1, numRuns: 300 });
  const side = (at) => Object.fromEntries(pairs.map((pair, i) => [`F${i}.java`, pair[at]]));
  const repo = new TestRepository();
  const [first, second] = [repo.commit('Old', side(0)), repo.commit('New', side(1))];
  const repository = await repo.open();
  const { texts } = await repository.diff(first, second, '.java');
  expect(texts.size).toBeGreaterThan(250);
  for (const [{ before, after, hunks }, patch] of texts) {
    const patched = applyPatch(await repository.readBlob(before.blob), hunks, patch);
    expect(patched.toString()).toBe(String(await repository.readBlob(after.blob)));
  }
});
