import { pathMatcher } from '../config/paths.ts';
import { relatedTags } from '../git/related-tags.ts';
import type { Repository } from '../git/repository.ts';
import { tagStage } from '../git/tag-names.ts';
import type { Ref } from '../git/types.ts';

/** Lines of maintenance that a project releases side by side are fewer than this. */
const CANDIDATES = 8;

/**
 * Of the latest releases before `time`, the one that shares most history with `base`. It need not be an ancestor, since
 * many projects tag on a branch. `pattern` is the `releaseTags` setting.
 */
export async function lastRelease(
  repository: Repository,
  base: string,
  time: number,
  pattern: string | undefined,
): Promise<Ref | undefined> {
  const isWanted = pattern === undefined ? () => true : pathMatcher([pattern]);
  const earlier = (await repository.tags())
    .filter(({ name }) => isWanted(name))
    .filter(({ name, commit, committedAt }) => (committedAt < time || commit === base) && tagStage(name) === 'release')
    .sort((a, b) => b.committedAt - a.committedAt);
  const nearest = await nearestOf(repository, earlier, base);
  if (nearest || earlier.length === 0) return nearest;
  // In a shallow clone, related histories may not meet.
  if ((await repository.shallowCommits()).size > 0) return earlier[0];
  return nearestOf(repository, await relatedTags(repository, earlier, base), base);
}

async function nearestOf(repository: Repository, newestFirst: Ref[], base: string): Promise<Ref | undefined> {
  let best: { tag: Ref; forkedAt: number } | undefined;
  for (const tag of newestFirst.slice(0, CANDIDATES)) {
    if (best && tag.committedAt <= best.forkedAt) break;
    const fork = await repository.mergeBase(tag.commit, base);
    const forkedAt = fork === tag.commit ? tag.committedAt : fork && (await repository.commit(fork)).committedAt;
    if (typeof forkedAt === 'number' && forkedAt > (best?.forkedAt ?? -1)) best = { tag, forkedAt };
  }
  return best?.tag;
}
