import fc from 'fast-check';
import { expect, test } from 'vitest';
import { align } from '../../../src/changes/matching/align.ts';

function longest(a: string[], b: string[]): number {
  if (a.length === 0 || b.length === 0) return 0;
  if (a[0] === b[0]) return 1 + longest(a.slice(1), b.slice(1));
  return Math.max(longest(a.slice(1), b), longest(a, b.slice(1)));
}

function isCommon(a: string[], b: string[], pairs: [number, number][]): boolean {
  return pairs.every(([i, j], n) => a[i] === b[j] && (n === 0 || (i > pairs[n - 1][0] && j > pairs[n - 1][1])));
}

test('finds a longest common subsequence', () => {
  const items = fc.array(fc.constantFrom('a', 'b', 'c'), { maxLength: 8 });
  const property = fc.property(
    items,
    items,
    (a, b) => isCommon(a, b, align(a, b)) && align(a, b).length === longest(a, b),
  );
  fc.assert(property, { seed: 1 });
});

test.each([50_000, 7])('past the size of the table, with %i different items, it keeps nearly all', (kinds) => {
  const a = Array.from({ length: 50_000 }, (_, i) => `item ${i % kinds}`);
  const b = a.flatMap((item, i) => (i % 100 === 0 ? ['new', item] : item)).concat('last');
  const pairs = align(a, b);
  expect(isCommon(a, b, pairs)).toBe(true);
  expect(pairs).toHaveLength(a.length);
});
