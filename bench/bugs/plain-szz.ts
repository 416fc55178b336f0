import { gitRecords } from '../../src/git/process.ts';
import type { Repository } from '../../src/git/repository.ts';
import type { Hunk } from '../../src/git/types.ts';
import { JAVA_EXTENSION } from '../../src/java/paths.ts';

/** The classic baseline: every commit that `git blame` names for a Java line that the fix deletes. */
export async function plainSzz(repository: Repository, fix: string): Promise<string[]> {
  const [parent] = (await repository.commit(fix)).parents;
  if (!parent) return [];
  const blamed = new Set<string>();
  for (const { before, hunks } of (await repository.diff(parent, fix, JAVA_EXTENSION)).files) {
    const ranges = deletedRanges(hunks);
    if (!before || ranges.length === 0) continue;
    const args = ['blame', '--incremental', ...ranges, parent, '--', before.path];
    for (const line of await gitRecords(repository.location.sandbox, args)) {
      if (/^[0-9a-f]{40} /.test(line)) blamed.add(line.slice(0, 40));
    }
  }
  return [...blamed];
}

/** As options of `git blame`. */
function deletedRanges(hunks: readonly Hunk[] | null): string[] {
  return (hunks ?? []).filter(({ oldCount }) => oldCount > 0).map((hunk) => `-L${hunk.oldStart},+${hunk.oldCount}`);
}
