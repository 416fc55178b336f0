import { expect, test } from 'vitest';
import { gapSentences } from '../../src/report/scope.ts';

test('a file whose analysis failed is named in a whole sentence', () => {
  expect(gapSentences([{ path: 'src/A.java', reason: 'failed' }])).toEqual([
    '`A.java` is not analysed, because of a fault in Foreshock.',
  ]);
});
