import { editsJava } from '../app/analysis/merges.ts';
import { UserError } from '../errors.ts';
import { Repository } from '../git/repository.ts';
import { DEEPEN, resolveRange } from '../library/selection.ts';
import { shortHash } from '../words.ts';

/**
 * A range leaves out merges, and commits at the edge of a shallow clone, but a gate must see all new code. Gives the
 * merges that change Java by themselves, and refuses a range that reaches the edge.
 */
export async function mergesToJudge(repo: string, revisions: string): Promise<string[]> {
  const repository = await Repository.open(repo);
  try {
    const range = await resolveRange(repository, revisions);
    if (!range || !(range.from || range.isNew)) return [];
    const edge = await repository.shallowCommits();
    const merges: string[] = [];
    for (const commit of await repository.commits([range.to], range.from ? [range.from] : [])) {
      if (edge.has(commit.id)) {
        const message = `This clone is shallow and lacks the parent of ${shortHash(commit.id)}, so --fail-on cannot judge it.`;
        throw new UserError('shallow-clone', message, DEEPEN);
      }
      if (commit.parents.length > 1 && (await editsJava(repository, commit))) merges.push(commit.id);
    }
    return merges;
  } finally {
    await repository.close();
  }
}
