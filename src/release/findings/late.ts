import { percent, quoted, shortHash } from '../../words.ts';
import type { ReleaseContext } from '../context.ts';
import { DAY } from '../time.ts';
import type { Finding, RiskyCommit } from '../types.ts';
import { quotedTitle } from '../words.ts';
import { finding, LATE_DAYS, RISKY } from './findings.ts';

const SUBJECT_LENGTH = 60;

/** The risky commits of the last days before `shipped`, the release's own commit. */
export async function lateFindings(
  { history }: ReleaseContext,
  shipped: string,
  commits: RiskyCommit[],
): Promise<Finding[]> {
  const since = (await history.repository.commit(shipped)).committedAt - LATE_DAYS * DAY;
  return commits
    .filter(({ commit, probability }) => probability >= RISKY && history.commit(commit).committedAt > since)
    .map(({ commit, subject, probability }) => {
      const name = `${quoted(shortHash(commit))} ${quotedTitle(subject, SUBJECT_LENGTH)}`;
      return finding('late', shortHash(commit), `${name} (${percent(probability)} risk)`);
    });
}
