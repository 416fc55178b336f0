import { execFileSync } from 'node:child_process';
import { fileKind } from '../../src/builds/file-kinds.ts';
import type { Place } from '../../src/changes/types.ts';
import type { Repository } from '../../src/git/repository.ts';
import type { FileDiff } from '../../src/git/types.ts';
import { baseName } from '../../src/words.ts';

export function git(clone: string, ...args: string[]): string {
  return execFileSync('git', ['--git-dir', clone, ...args], { encoding: 'utf8', maxBuffer: 1 << 28 });
}

/** A merge is compared with its first parent. */
async function productionFiles(repository: Repository, commit: string): Promise<FileDiff[]> {
  const { parents } = await repository.commit(commit);
  const { files } = await repository.diff(parents[0] ?? null, commit, '.java');
  return files.filter(({ before, after }) => fileKind((after ?? before)!.path) === 'production');
}

function run(start: number, length: number): number[] {
  return Array.from({ length }, (_, offset) => start + offset);
}

export async function addedLines(repository: Repository, commit: string): Promise<Place[]> {
  return (await productionFiles(repository, commit)).flatMap(({ after, hunks }) =>
    (hunks ?? []).flatMap(({ newStart, newCount }) =>
      run(newStart, newCount).map((line) => ({ path: after!.path, line })),
    ),
  );
}

/** The cause's added lines that a fix changes or inserts next to, numbered as of the cause. */
export async function faultyLines(repository: Repository, clone: string, cause: string, fix: string): Promise<Place[]> {
  const added = await addedLines(repository, cause);
  const faulty: Place[] = [];
  for (const { before, hunks } of await productionFiles(repository, fix)) {
    if (!before || !hunks) continue;
    // The file may have moved in between.
    const path = (
      added.find((each) => each.path === before.path) ??
      added.find((each) => baseName(each.path) === baseName(before.path))
    )?.path;
    if (!path) continue;
    const between = git(clone, 'diff', '-U0', '-w', `${cause}:${path}`, before.blob);
    const touched = hunks.flatMap(({ oldStart, oldCount }) =>
      oldCount ? run(oldStart, oldCount) : run(oldStart - 1, 2),
    );
    const lines = new Set(touched.map(lineMapper(between)));
    faulty.push(...added.filter((each) => each.path === path && lines.has(each.line)));
  }
  return faulty;
}

/** Takes a line of a patch's new side back to its old side; null for one that the patch wrote. */
function lineMapper(patch: string): (line: number) => number | null {
  const hunks = [...patch.matchAll(/^@@ -\d+(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/gm)];
  return (line) => {
    let shift = 0;
    for (const [, deleted = '1', start, added = '1'] of hunks) {
      // An empty side is numbered by the line before it.
      const first = Number(start) + Number(added === '0');
      if (line < first) break;
      if (line < first + Number(added)) return null;
      shift += Number(deleted) - Number(added);
    }
    return line + shift;
  };
}
