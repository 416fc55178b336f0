import { sourceSetOf } from '../builds/source-sets.ts';
import type { Hunk } from '../git/types.ts';
import { needsReview } from './categories.ts';
import type { FilePair } from './matching/types.ts';
import type { Change, FileChange } from './types.ts';

/** The files that need review, with the hunks that do. Null stands for all. `sources` are parallel to the change's files. */
export function hunksToReview(
  { files, hiddenEdits, pure }: Change,
  sources: readonly FilePair[],
): Map<FileChange, Set<Hunk> | null> {
  const wanted = new Map<FileChange, Set<Hunk> | null>();
  for (const [at, file] of files.entries()) {
    const { before, after } = sources[at]!;
    if (file.kind === 'documentation') continue;
    const hidden = hiddenEdits.filter(({ path }) => path === file.after?.path).map(({ line }) => line);
    const hunks = file.hunks && reviewedHunks(file, new Set(hidden));
    if (!hunks || hunks.size > 0 || (before && after && sourceSetOf(before) !== sourceSetOf(after)))
      wanted.set(file, hunks);
  }
  // Something changes behaviour and no line shows it, so any of the Java may be the cause.
  if (!pure && wanted.size === 0) for (const file of files) if (file.hunks) wanted.set(file, null);
  for (const file of wanted.keys()) if (file.kind === 'generated') wanted.delete(file);
  return wanted;
}

function reviewedHunks({ hunks, added, deleted }: FileChange, hidden: ReadonlySet<number>): Set<Hunk> {
  let [old, current] = [0, 0];
  return new Set(
    hunks!.filter(({ oldCount, newCount }) => {
      const [gone, come] = [deleted.slice(old, old + oldCount), added.slice(current, current + newCount)];
      old += oldCount;
      current += newCount;
      return (
        [...gone, ...come].some(({ category }) => needsReview(category)) || come.some(({ line }) => hidden.has(line))
      );
    }),
  );
}
