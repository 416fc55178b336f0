import { gitRecords, runGit } from './process.ts';
import type { Repository } from './repository.ts';

/** A commit keeps its author's time and its subject when history is rewritten. */
const FORMAT = '--format=%H %P%x00%at %s';

/**
 * The tags that share history with a commit. A fetch from another project's remote brings that project's tags too.
 * Tags that were left on an earlier copy of the history, as after an import from Subversion, count as related.
 */
export async function relatedTags<Tag extends { commit: string }>(
  repository: Repository,
  tags: Tag[],
  commit: string,
): Promise<Tag[]> {
  // In a shallow clone, related histories may not meet.
  if (tags.length === 0 || (await repository.shallowCommits()).size > 0) return tags;
  const { sandbox } = repository.location;
  const revisions = `${tags.map((tag) => tag.commit).join('\n')}\n^${commit}\n`;
  const outside = await runGit(sandbox, ['rev-list', FORMAT, '--topo-order', '--reverse', '--stdin'], revisions);
  const commits = entries(outside.toString().split('\n'));
  if (commits.every(({ parents }) => parents.length > 0)) return tags;

  const own = new Set(entries(await gitRecords(sandbox, ['rev-list', FORMAT, commit])).map(({ mark }) => mark));
  const unrelated = new Set<string>();
  for (const { id, parents, mark } of commits) {
    if (!own.has(mark) && parents.every((parent) => unrelated.has(parent))) unrelated.add(id);
  }
  return tags.filter((tag) => !unrelated.has(tag.commit));
}

function entries(lines: string[]): { id: string; parents: string[]; mark: string }[] {
  return lines.flatMap((line) => {
    const [ids, mark] = line.split('\0');
    const [id, ...parents] = ids!.trim().split(' ');
    return mark === undefined ? [] : { id: id!, parents, mark };
  });
}
