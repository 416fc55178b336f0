import { needsReview } from '../../changes/categories.ts';
import { pathOf } from '../review.ts';
import type { Subject } from '../subject.ts';
import { sumOf } from '../tally.ts';
import type { Features } from './features.ts';

/** What changed along with the production code. */
export function companions({ change: { files }, review }: Subject): Features {
  const tests = files.filter(({ kind }) => kind === 'test');
  const testLines = sumOf(tests, ({ added }) => sumOf(added, ({ category }) => needsReview(category)));
  return {
    testFiles: tests.length,
    testLines,
    testRatio: testLines / (review.added.length + 1),
    changelog: Number(
      files.some((file) => /(^|\/)(change(s|log)|release.?notes)[^/]*$(?<!\.java)/i.test(pathOf(file))),
    ),
    buildFiles: sumOf(files, ({ kind }) => kind === 'build'),
    otherFiles: sumOf(files, ({ kind }) => kind === 'other' || kind === 'source'),
  };
}
