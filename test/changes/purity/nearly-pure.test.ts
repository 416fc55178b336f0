import { expect, test } from 'vitest';
import { needsReview } from '../../../src/changes/categories.ts';
import { analyseCase, versions } from './cases.ts';

/** The added lines that need review. */
async function left(text) {
  const { files, pure } = await analyseCase(text);
  expect(pure).toBe(false);
  return files.flatMap(({ after, added }) =>
    added
      .filter(({ category }) => needsReview(category))
      .map(({ line }) => versions(text)[1][after.path].split('\n')[line - 1]),
  );
}

const steps = (limit, name = 'n') => `a.open(${name}); a.fill(${name}, ${limit}); a.flush(); a.close(${name});`;
const extraction = (host, helper) =>
  `class A { void f(lib.Buffer a, int n, int m) { a.start(); «${steps(1)} a.stop();→${host}» } «→private void run(lib.Buffer a, int ${helper} }» }`;

test('an extraction costs only the statement that differs', async () => {
  expect(await left(extraction('run(a, n); a.stop();', `n) { ${steps(2)}`))).toEqual(['a.fill(n, 2);']);
});

test('a call with another argument needs review', async () => {
  expect(await left(extraction('run(a, m); a.stop();', `n) { ${steps(1)}`))).toContain('run(a, m);');
});

test('a call in another place needs review', async () => {
  expect(await left(extraction('if (m > 0) { run(a, n); } a.stop();', `n) { ${steps(1)}`))).toContain('run(a, n);');
});

test('a move costs only the statement that differs', async () => {
  const method = (limit) => `static void run(lib.Buffer a, int n) { ${steps(limit)} }`;
  const text = `class A { int k; «${method(1)}→» } --- B.java class B { int j; «→${method(2)}» }`;
  expect(await left(text)).toEqual(['a.fill(n, 2);']);
});
