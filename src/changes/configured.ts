import { pathMatcher } from '../config/paths.ts';
import type { Config } from '../config/schema.ts';
import { isJavaPath } from '../java/paths.ts';
import type { Change, FileChange, FileKind } from './types.ts';

/**
 * Applies `ignore` and `tests` to changes. It comes after the analysis, so that the index does not depend on the
 * configuration. Ignored Java counts as generated. Files and elements keep their indexes.
 */
export function configured({ ignore, tests }: Pick<Config, 'ignore' | 'tests'>): (change: Change) => Change {
  if (ignore.length + tests.length === 0) return (change) => change;
  const [isIgnored, isTest] = [pathMatcher(ignore), pathMatcher(tests)];

  function kindOf({ before, after, kind }: FileChange): FileKind {
    const { path } = (after ?? before)!;
    if (!isIgnored(path) && !isTest(path)) return kind;
    if (!isJavaPath(path)) return kind === 'source' ? 'other' : kind;
    return isIgnored(path) ? 'generated' : 'test';
  }

  return (change) => ({
    ...change,
    files: change.files.map((file) => ({ ...file, kind: kindOf(file) })),
    hiddenEdits: change.hiddenEdits.filter(({ path }) => !isIgnored(path)),
    gaps: change.gaps.filter(({ path }) => !isIgnored(path)),
  });
}
