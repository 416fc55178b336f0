import { posix } from 'node:path';
import { isJavaFile } from '../../git/differ.ts';
import type { Repository } from '../../git/repository.ts';
import type { FileDiff, FileVersion } from '../../git/types.ts';
import type { MergeStep, StepRequest } from './types.ts';

type MergedFiles = Pick<MergeStep, 'deleted' | 'taken' | 'combined'>;

/** With more deleted files than this, only those of the same name are tried as a file's former self. */
const MAX_RENAME_SOURCES = 50;

/** Sorts the files that differ from the first parent. Only those that match no parent are diffed. */
export async function readMerge(repository: Repository, merge: StepRequest, changed: FileDiff[]): Promise<MergedFiles> {
  const java = changed.filter(isJavaFile);
  const deleted = java.filter((file) => !file.after).map((file) => file.before!.path);
  const taken: MergeStep['taken'] = [];
  const novel: FileVersion[] = [];
  for (const { after } of java) {
    if (!after) continue;
    let parent = 1;
    for (; parent < merge.parents.length; parent++) {
      if ((await repository.findBlob(merge.parents[parent]!, after.path)) === after.blob) break;
    }
    if (parent < merge.parents.length) taken.push({ path: after.path, parent });
    else novel.push(after);
  }
  if (novel.length === 0) return { deleted, taken, combined: [] };
  const diffs = await Promise.all(merge.parents.map((parent) => diffFrom(repository, parent, merge.id, novel)));
  const combined = novel.map((after) =>
    diffs.map((diff) => diff.get(after.path) ?? { before: null, after, hunks: null }),
  );
  return { deleted, taken, combined };
}

async function diffFrom(
  repository: Repository,
  parent: string,
  merge: string,
  files: FileVersion[],
): Promise<Map<string | undefined, FileDiff>> {
  const paths = files.map((file) => file.path);
  const names = new Set<string>();
  for (const path of paths) if (!(await repository.findBlob(parent, path))) names.add(posix.basename(path));
  const changed = names.size > 0 ? await repository.changedFiles(parent, merge) : [];
  const gone = changed.filter((file) => !file.after && isJavaFile(file)).map((file) => file.before!.path);
  const sources = gone.filter((path) => gone.length <= MAX_RENAME_SOURCES || names.has(posix.basename(path)));
  const diffs = await repository.diffPaths(parent, merge, [...paths, ...sources]);
  return new Map(diffs.map((diff) => [diff.after?.path, diff]));
}
