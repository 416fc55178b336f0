import { expect, test } from 'vitest';
import { mayHold, wordFilter, wordHash } from '../../src/references/word-filter.ts';

test('no word is a false hit in most files that share a header', () => {
  const header = Array.from({ length: 80 }, (_, at) => `licence${at}`).join(' ');
  const filters = Array.from({ length: 100 }, (_, at) => wordFilter(Buffer.from(header + ' '.repeat(at)), true));
  const hits = (word) => filters.filter((filter) => mayHold(filter, wordHash(word))).length;
  expect(hits('licence7')).toBe(100);
  expect(Math.max(...Array.from({ length: 500 }, (_, at) => hits(`name${at}`)))).toBeLessThan(25);
});
