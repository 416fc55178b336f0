import { needsReview } from '../../src/changes/categories.ts';
import type { History } from '../../src/history/types.ts';

/** The cause's own lines that the fix changes or inserts next to, as `path line` in the cause. */
export async function faultyLines(history: History, cause: string, fix: string): Promise<string[]> {
  const { change, before } = await history.record(fix);
  return change.files.flatMap(({ kind, hunks, deleted, linesBefore }, file) => {
    const version = kind === 'production' && before(file);
    if (!version) return [];
    const insertions = (hunks ?? []).filter(({ oldCount }) => oldCount === 0);
    return [
      ...deleted.filter(({ category }) => needsReview(category)).map(({ line }) => line),
      ...insertions.flatMap(({ oldStart }) => [oldStart - 1, oldStart]),
    ]
      .filter((line) => line >= 1 && line <= linesBefore)
      .map((line) => version.origin(line))
      .filter(({ commit }) => commit === cause)
      .map(({ path, line }) => `${path} ${line}`);
  });
}
