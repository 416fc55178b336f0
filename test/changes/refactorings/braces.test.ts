import { expect, test } from 'vitest';
import { foundInBody } from './found.ts';

test('added, and removed', () => {
  expect(foundInBody('if (a) go(); else stop();', 'if (a) { go(); } else { stop(); }')).toEqual([
    'Add Braces',
    'Add Braces',
  ]);
  expect(foundInBody('while (a) { go(); }', 'while (a) go();')).toEqual(['Remove Braces']);
});

test('braces that take in another statement', () => {
  expect(foundInBody('if (a) go(); stop();', 'if (a) { go(); stop(); }')).toEqual([]);
});
