import { expect, test } from 'vitest';
import { lineHash } from '../../src/report/risk/line-hash.ts';

// The values are those that GitHub's own upload action computes.
test.each([
  ['', 1, 'c129715d7a2bc9a3:1'],
  [' a\nb\n  \t\tc\n d', 1, '271789c17abda88f:1'],
  [' a\nb\n  \t\tc\n d', 3, '180aee12dab6264:1'],
  ['a\r\nb\r  c\r\n\td', 1, '271789c17abda88f:1'],
  ['Lorem ipsum dolor sit amet.\n'.repeat(10), 6, 'a7f2ff13bc495cf2:6'],
  ['Lorem ipsum dolor sit amet.\n'.repeat(10), 7, 'a7f2ff1481e87703:1'],
])('the fingerprint of %j at line %i', (source, line, hash) => {
  expect(lineHash(source, line)).toBe(hash);
});
