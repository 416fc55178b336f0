import { runGit } from './process.ts';
import type { Repository } from './repository.ts';

/** The tags that share history with a commit. A fetch from another project's remote brings that project's tags too. */
export async function relatedTags<Tag extends { commit: string }>(
  repository: Repository,
  tags: Tag[],
  commit: string,
): Promise<Tag[]> {
  // In a shallow clone, related histories may not meet.
  if (tags.length === 0 || (await repository.shallowCommits()).size > 0) return tags;
  const outside = await runGit(
    repository.location.sandbox,
    ['rev-list', '--parents', '--topo-order', '--reverse', '--stdin'],
    `${tags.map((tag) => tag.commit).join('\n')}\n^${commit}\n`,
  );
  const unrelated = new Set<string>();
  for (const line of outside.toString().split('\n')) {
    const [id, ...parents] = line.split(' ');
    if (parents.every((parent) => unrelated.has(parent))) unrelated.add(id!);
  }
  return tags.filter((tag) => !unrelated.has(tag.commit));
}
