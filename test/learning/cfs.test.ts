import { expect, test } from 'vitest';
import { selectFeatures } from '../../src/learning/cfs.ts';
import { seededRandom } from '../../src/learning/random.ts';

test('keeps two independent causes, and drops a copy, noise and a constant', () => {
  const random = seededRandom(3);
  const bit = () => Number(random() < 0.3);
  const rows = Array.from({ length: 2000 }, () => [bit(), bit()]).map(([a, b]) => [bit(), a, a, 7, b]);
  const labels = rows.map((row) => Number(row[1] || row[4]));
  expect(selectFeatures({ rows, labels })).toEqual([1, 4]);
});

test('selects nothing when the label is constant', () => {
  expect(selectFeatures({ rows: [[1], [2], [3]], labels: [0, 0, 0] })).toEqual([]);
});
