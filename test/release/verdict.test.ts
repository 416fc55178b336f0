import { expect, test } from 'vitest';
import { verdictOf } from '../../src/release/advice/verdict.ts';

const totals = (lines) => ({ tag: `v${lines}`, commits: 50, lines, changedMethods: 80 });
const java = { changedFiles: 10, notAnalysed: [] };
const peers = [totals(200), totals(400), totals(900)];

test.each([
  ['usual', 599],
  ['elevated', 600],
  ['elevated', 900],
  ['high', 901],
])('%s at %i lines', (level, lines) => {
  expect(verdictOf(totals(lines), peers, 'releases', java).level).toBe(level);
});

test('a tiny release is usual, even where earlier ones were tinier', () => {
  expect(verdictOf(totals(90), [totals(1), totals(2), totals(3)], 'patch releases', java).level).toBe('usual');
});

test('gives no verdict on two earlier releases', () => {
  expect(verdictOf(totals(9999), peers.slice(1), 'releases', java).level).toBe('unknown');
});

test('gives no verdict when most of the change is in another language', () => {
  expect(verdictOf(totals(9999), peers, 'releases', { changedFiles: 1, notAnalysed: ['A.kt'] }).level).toBe('unknown');
});

test('the evidence names the size, the median and the largest release', () => {
  expect(verdictOf(totals(1000), peers, 'releases', java).reasons).toEqual([
    '50 commits changed the behaviour of 80 methods, with 1,000 lines added or deleted.',
    'The last 3 releases had a median of 400 lines, and at most 900 (`v900`).',
  ]);
});
