import { expect, test } from 'vitest';
import { asSupertype, mayHold, wordFilter, wordHash } from '../../src/references/word-filter.ts';

test('no word is a false hit in most files that share a header', () => {
  const header = Array.from({ length: 80 }, (_, at) => `licence${at}`).join(' ');
  const filters = Array.from({ length: 100 }, (_, at) => wordFilter(Buffer.from(header + ' '.repeat(at)), true));
  const hits = (word) => filters.filter((filter) => mayHold(filter, wordHash(word))).length;
  expect(hits('licence7')).toBe(100);
  expect(Math.max(...Array.from({ length: 500 }, (_, at) => hits(`name${at}`)))).toBeLessThan(25);
});

test.each([
  ['class A extends Base {}', true],
  ['class A<T extends B> extends C implements D,\n  p.Base<T>{}', true],
  ['class A extends /* see {@link B}; */ Base {}', true],
  ['class A implements B, // one; two\n Base {}', true],
  ['class A extends @Use({B.class}) Base {}', true],
  [`class A implements ${'Long, '.repeat(200)} Base {}`, true],
  ['class A extends B { Base base; }', false],
])('a search for subclasses of Base in %j finds it: %s', (source, found) => {
  expect(mayHold(wordFilter(Buffer.from(source), true), wordHash(asSupertype('Base')))).toBe(found);
});
