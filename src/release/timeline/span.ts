import type { Ancestry, History, IndexedCommit } from '../../history/types.ts';
import type { Point } from './timeline.ts';

/** A release, and the commits that are new in it. */
export interface Span {
  point: Point;
  previous: Point | null;
  ancestry: Ancestry;
  commits: Set<IndexedCommit>;
}

/** Leaves out what the previous release got as a cherry-pick, and what was reverted before it shipped. */
export function spanOf(history: History, point: Point, previous: Point | null): Span {
  const ancestry = history.ancestry(point.code);
  const before = history.ancestry(...(previous ? [previous.code] : []));
  const picked = new Set(before.commits.filter(({ id }) => !ancestry.has(id)).map(({ patchId }) => patchId));
  picked.delete(null);
  const commits = new Set(
    ancestry.commits.filter(
      ({ id, parents, patchId }) => parents.length < 2 && !before.has(id) && !picked.has(patchId),
    ),
  );
  // Newest first, so that reverting a revert brings the change back.
  for (const commit of [...commits].reverse()) {
    if (commit.reverts && commits.has(commit) && commits.delete(history.commit(commit.reverts))) commits.delete(commit);
  }
  return { point, previous, ancestry, commits };
}
