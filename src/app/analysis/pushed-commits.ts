import type { Repository } from '../../git/repository.ts';
import type { Commit } from '../../git/types.ts';
import type { Work } from './orders.ts';

/**
 * The commits that a push brought, oldest first, without merges. Git is asked, as the payload lists at most 2,048.
 * Null when a force push or a deletion has since taken them off the branch.
 */
export async function pushedCommits(
  repository: Repository,
  { branch, before, head, again }: Extract<Work, { kind: 'push' }>,
  defaultBranch: string,
): Promise<Commit[] | null> {
  if (!(await repository.hasObject(head))) return null;
  const tip = await repository.tryResolve(`refs/heads/${branch}`);
  if (!again && (!tip || (await repository.mergeBase(head, tip)) !== head)) return null;

  // What a branch takes over from the default branch, by starting there or by a rebase or merge, is not its own.
  const trunk = branch === defaultBranch ? null : await repository.tryResolve('HEAD');
  const start = before && (await repository.hasObject(before)) ? before : null;
  const isMerged = trunk && (await repository.mergeBase(head, trunk)) === head;
  const known = [start, isMerged ? null : trunk].filter((id) => id !== null);
  const commits = known.length > 0 ? await repository.commits([head], known) : [];
  return (commits.length > 0 ? commits : [await repository.commit(head)]).filter(({ parents }) => parents.length < 2);
}
