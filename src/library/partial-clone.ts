import { UserError } from '../errors.ts';
import type { IndexedCommit } from '../history/types.ts';
import type { Release } from '../release/types.ts';
import { count, number } from '../words.ts';
import type { Knowledge } from './knowledge.ts';

/** A filter by size leaves out a few large files, and the rest of the history still gives an answer. */
const TOLERATED_SHARE = 0.05;

const FULL_CLONE = 'Clone the repository again without --filter; in GitHub Actions, check out without `filter`.';

/** A change whose files are missing looks like no change, so an answer made of such changes would be false. */
export async function requireHistory(knowledge: Knowledge, revision = 'HEAD'): Promise<void> {
  const { repository } = knowledge.workspace;
  if (!(await repository.isPartial())) return;
  const tip = await repository.resolve(revision);
  const { history } = await knowledge.context();
  await history.index([tip]);
  refuseAbove(TOLERATED_SHARE, history.ancestry(tip).commits, 'in its history');
}

/** A verdict rests on every commit since the previous release. */
export async function requireReleaseCommits(knowledge: Knowledge, { commit, previous }: Release): Promise<void> {
  const history = await knowledge.history();
  if (history.missing().blobs === 0) return;
  // A ranking indexes only up to each tag's newest Java change.
  await history.index(previous ? [commit, previous.commit] : [commit]);
  const earlier = previous && history.ancestry(previous.commit);
  const commits = history.ancestry(commit).commits.filter(({ id }) => !earlier?.has(id));
  refuseAbove(0, commits, 'in this release');
}

function refuseAbove(share: number, commits: readonly IndexedCommit[], where: string): void {
  const unread = commits.filter(({ incomplete }) => incomplete).length;
  if (unread <= share * commits.length) return;
  const which = `${number(unread)} of the ${count(commits.length, 'commit')} ${where}`;
  throw new UserError(
    'partial-clone',
    `This clone lacks Java files for ${which}, so what they changed is unknown.`,
    FULL_CLONE,
  );
}
