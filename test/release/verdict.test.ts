import { expect, test } from 'vitest';
import { verdictOf } from '../../src/release/advice/verdict.ts';

const totals = (risk, lateRisk = 0) => ({
  tag: `v${risk}`,
  time: 0,
  commits: 50,
  lines: 900,
  changedMethods: 80,
  risk,
  lateRisk,
});
const java = { changedFiles: 10, notAnalysed: [] };
const peers = [totals(2), totals(4), totals(9)];

test.each([
  ['usual', totals(5.9)],
  ['elevated', totals(7)],
  ['elevated', totals(3, 1)],
  ['usual', { ...totals(1), lines: 2700 }],
  ['elevated', { ...totals(1), lines: 60_000 }],
  ['high', totals(10)],
])('%s', (level, own) => {
  expect(verdictOf(own, peers, 'releases', java).level).toBe(level);
});

test('a tiny release is usual, even where earlier ones were tinier', () => {
  expect(verdictOf(totals(0.3), [totals(0.01), totals(0.02), totals(0.03)], 'patch releases', java).level).toBe(
    'usual',
  );
});

test('gives no verdict on two earlier releases', () => {
  expect(verdictOf(totals(99), peers.slice(1), 'releases', java).level).toBe('unknown');
});

test('gives no verdict when most of the change is in another language', () => {
  expect(verdictOf(totals(99), peers, 'releases', { changedFiles: 1, notAnalysed: ['A.kt'] }).level).toBe('unknown');
});

test('the evidence names the median and the worst release', () => {
  expect(verdictOf(totals(10), peers, 'releases', java).reasons[1]).toBe(
    'The last 3 releases had a median of 4.0, and at most 9.0 (`v9`).',
  );
});
