import { Coverage, type LineCoverage } from '../../builds/coverage/fit.ts';
import type { SourceCoverage } from '../../builds/coverage/jacoco.ts';
import type { Repository } from '../../git/repository.ts';
import { isJavaPath } from '../../java/paths.ts';
import { readSourceFile } from '../../java/source-file.ts';
import type { ReleaseSnapshot } from '../dataset/snapshot.ts';
import type { MethodCoverage, RankedElement } from '../types.ts';

/** Null for a method of which the reports count no line. */
export type CoverageOf = (method: RankedElement) => MethodCoverage | null;

/** Lays JaCoCo's reports over the files that the release changed, and refuses those of another commit. */
export async function coverageOfRelease(
  repository: Repository,
  { code, files }: ReleaseSnapshot,
  sources: readonly SourceCoverage[],
): Promise<CoverageOf> {
  if (sources.length === 0) return () => null;
  const blobs = new Map(code.tree.map(({ path, blob }) => [path, blob]));
  const coverage = new Coverage(sources, [...blobs.keys()].filter(isJavaPath));
  const byPath = new Map<string, LineCoverage | null>();
  for (const { unit, activity } of files) {
    const source = activity.releaseEdits.length > 0 && (await repository.readBlob(blobs.get(unit.path)!));
    if (source) byPath.set(unit.path, coverage.of(readSourceFile(unit.path, source)));
  }
  return ({ path, startLine, endLine }) => {
    const counted: boolean[] = [];
    for (let line = startLine; line <= endLine; line++) {
      const ran = byPath.get(path)?.get(line);
      if (ran !== undefined) counted.push(ran);
    }
    return counted.length > 0 ? { lines: counted.length, ran: counted.filter(Boolean).length } : null;
  };
}
