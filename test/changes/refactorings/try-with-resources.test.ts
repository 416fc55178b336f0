import { expect, test } from 'vitest';
import { foundInBody } from './found.ts';

const MANAGED = 'try (Reader in = open(path)) { parse(in); }';

test('a variable that became a resource', () => {
  expect(foundInBody('Reader in = open(path); try { parse(in); } finally { in.close(); }', MANAGED)).toEqual([
    'Try With Resources',
  ]);
});

test('a new resource', () => {
  expect(foundInBody('check();', `check(); ${MANAGED}`)).toEqual([]);
});
