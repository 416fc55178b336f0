import type { Subject } from '../../history/evidence/subject.ts';
import { sumOf } from '../../totals.ts';
import type { Features } from './features.ts';

/** Tests that change along with the code show that its behaviour is meant to change. */
export function tests({ change }: Subject): Features {
  const files = change.files.filter(({ kind }) => kind === 'test');
  return {
    testFiles: files.length,
    testLinesAdded: sumOf(files, ({ added }) => sumOf(added, ({ tokens }) => tokens > 0)),
  };
}
