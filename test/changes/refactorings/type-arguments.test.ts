import { expect, test } from 'vitest';
import { foundInBody } from './found.ts';

test.each([
  ['new Box<List<String>>()', 'new Box<>()', ['Replace Generic With Diamond']],
  ['new Box<>()', 'new Box<String>()', ['Replace Diamond With Generic']],
  ['new Box()', 'new Box<String>()', ['Add Type Arguments']],
  ['(Box<String>) x', '(Box) x', ['Remove Type Arguments']],
  ['new Box<String>()', 'new Crate<>()', []],
  ['MAX < size', 'MAX < length', []],
])('%s to %s', (before, after, types) => {
  expect(foundInBody(`use(${before});`, `use(${after});`)).toEqual(types);
});
