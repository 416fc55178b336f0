import { expect, test } from 'vitest';
import { pruneCollinear } from '../../src/learning/collinearity.ts';
import { seededRandom } from '../../src/learning/random.ts';

const random = seededRandom(5);

test('of two correlated columns the preferred one stays, and constants go', () => {
  const rows = Array.from({ length: 500 }, random).map((x) => [x, x + random() / 5, random(), 1]);
  expect(pruneCollinear(rows, [3, 1, 0, 2])).toEqual([1, 2]);
});

test('a sum of others goes by its inflation, though no single correlation is high', () => {
  const rows = Array.from({ length: 2000 }, () => Array.from({ length: 6 }, random));
  for (const row of rows) row.push(row.reduce((sum, value) => sum + value, random() / 3));
  expect(pruneCollinear(rows, [0, 1, 2, 3, 4, 5, 6])).toEqual([0, 1, 2, 3, 4, 5]);
});
