import { type ConfigFile, findConfigFile } from '../../config/file.ts';
import { salvageConfig } from '../../config/salvage.ts';
import { Repository } from '../../git/repository.ts';
import { configFileAt } from '../../library/settings.ts';
import { type Check, failed } from '../../report/check.ts';
import { notJudged } from '../../report/risk/gate.ts';
import type { Folder } from '../disk/folders.ts';
import type { Access } from '../github/access.ts';
import type { PostedRun } from '../github/checks.ts';
import { nullIfMissing } from '../github/failures.ts';
import type { Subject } from '../tasks.ts';
import { readExternalId } from './external-id.ts';

/** A neutral notice would satisfy branch protection. `fetched` is the clone, if this job brought it up to date. */
export async function failIfGated(
  notice: Check,
  access: Access,
  fetched: Folder | null,
  subject: Subject,
): Promise<Check> {
  // Whatever stopped the analysis may also stop this reading of the clone.
  const cloned = fetched && (await clonedConfig(fetched, access).catch(() => null));
  const file = cloned ?? (await hostedConfig(access)) ?? (await access.sharedConfig());
  const { failAbove, releaseFailOn } = salvageConfig(file).config;
  if (subject.type === 'release') {
    const cause = 'the release could not be judged, and this repository sets `releaseFailOn`';
    return releaseFailOn.length > 0 ? failed(notice, cause) : notice;
  }
  if (failAbove === undefined) return notice;
  return failed(notice, notJudged('this repository sets `failAbove`'));
}

async function clonedConfig(folder: Folder, access: Access): Promise<ConfigFile | null> {
  const repository = await Repository.open(folder.git);
  try {
    return await configFileAt(repository, `refs/heads/${access.repository.defaultBranch}`);
  } finally {
    await repository.close();
  }
}

function hostedConfig({ octokit, owner, repo }: Access): Promise<ConfigFile | null> {
  return findConfigFile(async (path) => {
    const answer = await octokit.rest.repos.getContent({ owner, repo, path }).catch(nullIfMissing);
    return answer && 'content' in answer.data ? Buffer.from(answer.data.content, 'base64') : null;
  });
}

/**
 * Branch protection sees only the newest run of a name on a commit. So a run about a push, or about a pull request
 * with another base, could hide the failure of an open pull request with the same head. `runs` are newest first.
 */
export async function wouldHideFailure(access: Access, subject: Subject, runs: PostedRun[]): Promise<boolean> {
  const { octokit, owner, repo } = access;
  const newest = new Map(runs.toReversed().map((run) => [readExternalId(run.externalId, run.head), run]));
  if (subject.type === 'pull') newest.delete(subject.number);
  for (const [number, run] of newest) {
    if (typeof number !== 'number' || run.conclusion !== 'failure') continue;
    const pull = (await octokit.rest.pulls.get({ owner, repo, pull_number: number }).catch(nullIfMissing))?.data;
    if (pull?.state === 'open' && pull.head.sha === run.head) return true;
  }
  return false;
}
