import { posix } from 'node:path';
import type { Repository } from '../../git/repository.ts';
import type { FileDiff, FileVersion } from '../../git/types.ts';
import { isJavaFile, JAVA_EXTENSION } from '../../java/paths.ts';
import type { MergeStep, StepRequest } from './types.ts';

type MergedFiles = Pick<MergeStep, 'deleted' | 'taken' | 'combined'>;

/** With more deleted files than this, only those of the same name are tried as a file's former self. */
const MAX_RENAME_SOURCES = 50;
/** Diffing this many files in vain costs about as much as starting a git for the right ones. */
const MAX_WHOLE_DIFF = 20;

/** Sorts the files that differ from the first parent. Only those that match no parent are diffed. */
export async function readMerge(repository: Repository, merge: StepRequest, changed: FileDiff[]): Promise<MergedFiles> {
  const java = changed.filter(isJavaFile);
  const deleted = java.filter((file) => !file.after).map((file) => file.before!.path);
  const taken: MergeStep['taken'] = [];
  if (deleted.length === java.length) return { deleted, taken, combined: [] };
  const others = await Promise.all(merge.parents.slice(1).map((parent) => repository.changedFiles(parent, merge.id)));
  const lists = [java, ...others.map((files) => files.filter(isJavaFile))];
  const differing = lists
    .slice(1)
    .map(
      (files) =>
        new Set(files.filter(({ before, after }) => before?.blob !== after?.blob).map(({ after }) => after?.path)),
    );
  const novel: FileVersion[] = [];
  for (const { after } of java) {
    if (!after) continue;
    const parent = differing.findIndex((paths) => !paths.has(after.path)) + 1;
    if (parent > 0) taken.push({ path: after.path, parent });
    else novel.push(after);
  }
  if (novel.length === 0) return { deleted, taken, combined: [] };
  const diffs = await Promise.all(
    merge.parents.map(async (parent, at) => {
      const files =
        lists[at]!.length <= MAX_WHOLE_DIFF
          ? (await repository.diff(parent, merge.id, JAVA_EXTENSION)).files
          : await repository.diffPaths(parent, merge.id, withFormerPaths(novel, lists[at]!), JAVA_EXTENSION);
      return new Map(files.map((diff) => [diff.after?.path, diff]));
    }),
  );
  const combined = novel.map((after) =>
    diffs.map((diff) => diff.get(after.path) ?? { before: null, after, hunks: null }),
  );
  return { deleted, taken, combined };
}

/** The files' paths, and those that they may have had in a parent. */
function withFormerPaths(files: FileVersion[], changed: FileDiff[]): string[] {
  const paths = new Set(files.map((file) => file.path));
  const fresh = changed.filter(({ before, after }) => !before && paths.has(after!.path));
  const names = new Set(fresh.map(({ after }) => posix.basename(after!.path)));
  const gone = names.size > 0 ? changed.filter((file) => !file.after).map((file) => file.before!.path) : [];
  return [...paths, ...gone.filter((path) => gone.length <= MAX_RENAME_SOURCES || names.has(posix.basename(path)))];
}
