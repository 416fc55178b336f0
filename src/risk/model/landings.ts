import type { History, IndexedCommit } from '../../history/types.ts';

const SAME_SITTING_SECONDS = 3600;

/** What reached a branch in one go, and so stands for a pull request. */
export interface Landing {
  /** Its non-merge commits, parents first. */
  commits: IndexedCommit[];
  /** The newest commit of the merged branch or of the series. */
  head: string;
  /** The commit that it landed on. */
  onto: string;
}

/**
 * Splits a branch's history into landings: the commits that each merge brought in, and each series that one author
 * committed in a sitting, as a rebase or a squash leaves them.
 */
export function landingsOf(history: History, tip: string): Landing[] {
  const mainline = new Set<string>();
  for (let at: string | undefined = tip; at; at = history.commit(at).parents[0]) mainline.add(at);
  const landings: Landing[] = [];
  let merged: IndexedCommit[] = [];
  for (const commit of history.ancestry(tip).commits) {
    const [onto, branch] = commit.parents;
    if (!mainline.has(commit.id)) {
      if (!branch) merged.push(commit);
    } else if (onto && branch) {
      landings.push({ commits: merged, head: branch, onto });
      merged = [];
    } else if (onto) {
      const series = landings.at(-1);
      if (series?.head === onto && continues(history.commit(onto), commit)) {
        series.commits.push(commit);
        series.head = commit.id;
      } else landings.push({ commits: [commit], head: commit.id, onto });
    }
  }
  return landings;
}

function continues(last: IndexedCommit, next: IndexedCommit): boolean {
  return last.authorId === next.authorId && Math.abs(next.committedAt - last.committedAt) <= SAME_SITTING_SECONDS;
}
