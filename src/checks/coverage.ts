import { Coverage, type LineCoverage } from '../builds/coverage/fit.ts';
import type { SourceCoverage } from '../builds/coverage/jacoco.ts';
import type { ChangeModel } from '../changes/model.ts';
import { isJavaPath, JAVA_EXTENSION } from '../java/paths.ts';

/** The coverage of each changed file that the reports have, by path. Refuses reports of another commit. */
export function coverageOfChange({ files, surroundings }: ChangeModel, sources: readonly SourceCoverage[]) {
  const coverage = new Coverage(sources, surroundings.paths(JAVA_EXTENSION).filter(isJavaPath));
  const byPath = new Map<string, LineCoverage>();
  for (const { before, after } of files) {
    if (before && before.path !== after?.path) coverage.requireGone(before);
    const lines = after && coverage.of(after);
    if (lines) byPath.set(after.path, lines);
  }
  return byPath;
}
