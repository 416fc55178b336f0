import { expect, test } from 'vitest';
import { smote } from '../../src/learning/smote.ts';

test('evens the classes with new rows that lie between the rare ones', () => {
  const rare = [10, 12, 16].map((x) => [x, 2 * x]);
  const rows = [...Array.from({ length: 20 }, (_, x) => [-x, 0]), ...rare];
  const balanced = smote({ rows, labels: rows.map(([x]) => Number(x > 0)) });
  expect(balanced.labels.filter(Boolean)).toHaveLength(20);
  for (const [x, y] of balanced.rows.slice(rows.length)) {
    expect(x).toBeGreaterThan(10);
    expect(x).toBeLessThan(16);
    expect(y).toBeCloseTo(2 * x);
  }
});

test('leaves a single rare row alone', () => {
  expect(smote({ rows: [[1], [2], [3]], labels: [0, 0, 1] }).rows).toHaveLength(3);
});
