import { expect, test } from 'vitest';
import { cohensD, holm, wilcoxon } from '../../src/learning/paired-tests.ts';

test('nine wins out of nine happen twice in 512', () => {
  expect(wilcoxon([1, 2, 3, 4, 5, 6, 7, 8, 9], new Array(9).fill(0))).toBeCloseTo(2 / 512);
});

test("matches the exact value for Darwin's maize", () => {
  const differences = [6, 8, 14, 16, 23, 24, 28, 29, 41, -48, 49, 56, 60, -67, 75];
  expect(wilcoxon(differences, new Array(15).fill(0))).toBeCloseTo(0.04126, 5);
});

test('equal pairs and balanced ties show nothing', () => {
  expect(wilcoxon([1, 2], [1, 2])).toBe(1);
  expect(wilcoxon([1, 0], [0, 1])).toBe(1);
});

test('Holm keeps the order of the tests and never lowers a later value', () => {
  expect(holm([0.04, 0.01, 0.03])).toEqual([0.06, 0.03, 0.06]);
});

test("Cohen's d is the gap in standard deviations", () => {
  expect(cohensD([3, 4, 5], [1, 2, 3])).toBe(2);
});
