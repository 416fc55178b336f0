import type { Repository } from '../../git/repository.ts';

/**
 * The commit that a pull request is compared with: the tip of its base branch, which `ref` names. GitHub's `base.sha`
 * is a snapshot that can be far behind. It serves only when the branch is gone, or has the head in it already.
 */
export async function mergeTarget(repository: Repository, ref: string | null, snapshot: string, head: string) {
  const tip = ref && (await repository.tryResolve(ref));
  if (!tip || tip === snapshot) return snapshot;
  return (await repository.mergeBase(tip, await repository.resolve(head))) === head ? snapshot : tip;
}
