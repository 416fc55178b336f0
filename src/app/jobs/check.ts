import { UserError } from '../../errors.ts';
import type { Check } from '../../report/check.ts';
import { NO_DEFAULT_BRANCH, type Work } from '../analysis/orders.ts';
import { peelTag, type Wanted } from '../disk/clone.ts';
import type { Folder } from '../disk/folders.ts';
import type { Access } from '../github/access.ts';
import { createRun, listRuns, type PostedRun } from '../github/checks.ts';
import { isRefusal, nullIfMissing } from '../github/failures.ts';
import { type CheckTask, repositoryPath, type Subject } from '../tasks.ts';
import type { JobContext } from './context.ts';
import { externalId } from './external-id.ts';
import { failIfGated, wouldHideFailure } from './gate.ts';
import { queueMissedTags } from './missed-tags.ts';
import { noticeFor } from './notice.ts';

/** One name for pull requests, pushes and merge queues, so that it can be a required check. */
export const CHECK_NAME = 'Foreshock';
const RETRY = 'Re-run the check to try again.';

/** Gives a subject its one check run. */
export async function runCheck(context: JobContext, access: Access, task: CheckTask): Promise<void> {
  const { subject } = task;
  let { head } = subject;
  if (subject.type !== 'release' && !(await isWanted(context, access, task, subject.head))) return;

  let fetched: Folder | null = null;
  function analyse(current: Access): Promise<Check | null> {
    return context.workspace.withClone(current, wanted(task), async (folder) => {
      fetched = folder;
      await queueMissedTags(context, current, folder, subject);
      if (subject.type === 'release') {
        head = await peelTag(folder, subject.tag);
        if (!head || !(await isWanted(context, current, task, head))) return null;
      }
      return context.workspace.analyse(current, folder, await workFor(context, current, task));
    });
  }

  const check = await analyse(access)
    .catch(async (error) => {
      if (!(error instanceof UserError) || error.code !== NO_DEFAULT_BRANCH) throw error;
      return analyse(await withPresentDefault(context, access));
    })
    .catch((error) => {
      const notice = noticeFor(error, context, RETRY);
      return failIfGated(notice, access, fetched, subject);
    });
  if (check && head) await publish(context, access, task, head, check);
}

/** The default branch may have been renamed since the event. The token lists its one repository, whatever that is called. */
async function withPresentDefault({ github }: JobContext, access: Access): Promise<Access> {
  const { repository, octokit } = access;
  const { repositories } = (await octokit.rest.apps.listReposAccessibleToInstallation()).data;
  const present = repositories.find(({ id }) => Number(id) === repository.id);
  return present ? github.access({ ...repository, defaultBranch: present.default_branch }) : access;
}

function wanted({ subject, again }: CheckTask): Wanted {
  if (subject.type === 'pull') return { pull: subject.number, commits: [subject.base, subject.head] };
  if (subject.type === 'queue') return { commits: [subject.base, subject.head] };
  return subject.type === 'push' && again ? { commits: [subject.head] } : {};
}

async function workFor(
  { store }: JobContext,
  access: Access,
  { repository, subject, again }: CheckTask,
): Promise<Work> {
  const { defaultBranch } = access.repository;
  function presentName(branch: string): string {
    return branch === repository.defaultBranch ? defaultBranch : branch;
  }
  if (subject.type === 'release') return { kind: 'release', tag: subject.tag };
  if (subject.type === 'push') {
    const branch = presentName(subject.branch);
    const isProtected = branch === defaultBranch || (await hasProtection(access, branch));
    return { ...subject, kind: 'push', branch, again: again !== undefined, isProtected };
  }
  const { base, head } = subject;
  if (subject.type === 'queue') return { kind: 'change', base, baseBranch: null, head, dismissed: [], draft: false };
  const dismissed = await store.records.dismissed(repository, subject.number);
  return { kind: 'change', base, baseBranch: presentName(subject.baseBranch), head, dismissed, draft: subject.draft };
}

async function hasProtection({ octokit, owner, repo }: Access, branch: string): Promise<boolean> {
  return (await octokit.rest.repos.getBranch({ owner, repo, branch }).catch(nullIfMissing))?.data.protected ?? false;
}

async function isWanted(context: JobContext, access: Access, task: CheckTask, head: string): Promise<boolean> {
  const { repository, subject, again } = task;
  if (subject.type === 'pull' && subject.updatedAt) {
    if (await context.store.records.isSuperseded(repository, subject.number, subject.updatedAt)) return false;
  }
  if (isChecked(task, await listRuns(access, context.github.appId, head))) return false;
  if (subject.type !== 'push' || again || subject.branch === repository.defaultBranch) return true;
  // The pull request's own event brings the check.
  const { octokit, owner, repo } = access;
  const query = { owner, repo, state: 'open', head: `${owner}:${subject.branch}`, per_page: 1 } as const;
  return (await octokit.rest.pulls.list(query)).data.length === 0;
}

function isChecked(task: CheckTask, runs: PostedRun[]): boolean {
  // A push never adds to the check of a pull request, a merge queue or another branch.
  if (task.subject.type === 'push' && !task.again) return runs.some((run) => run.name === CHECK_NAME);
  return runs.some((run) => run.externalId === externalId(task.subject, task.again));
}

async function nameFor(access: Access, subject: Subject, check: Check, runs: PostedRun[]): Promise<string> {
  if (subject.type === 'release') return `${CHECK_NAME} release ${subject.tag}`;
  if (check.conclusion === 'failure' || !(await wouldHideFailure(access, subject, runs))) return CHECK_NAME;
  return `${CHECK_NAME} ${subject.type === 'pull' ? `pull request ${subject.number}` : subject.type}`;
}

/** Looks and writes under one lease, so that neither a retry nor a second worker doubles the run. */
function publish(context: JobContext, access: Access, task: CheckTask, head: string, check: Check): Promise<void> {
  const { repository, subject, again } = task;
  const dismissible = subject.type === 'pull' && check.warningIds.length > 0;
  return context.store.withLease(`${repositoryPath(repository)} ${head}`, async (confirm) => {
    const runs = await listRuns(access, context.github.appId, head);
    if (isChecked(task, runs)) return;
    const run = { name: await nameFor(access, subject, check, runs), head, externalId: externalId(subject, again) };
    if (dismissible) {
      await context.store.records.noteWarnings(
        repository,
        subject.number,
        `${head} ${run.externalId}`,
        check.warningIds,
      );
    }
    await confirm();
    try {
      await createRun(access, run, check, dismissible);
    } catch (error) {
      // One path that GitHub will not take must not cost the whole check.
      if (!isRefusal(error, 422) || check.annotations.length === 0) throw error;
      context.log.warn({ err: error }, 'GitHub refused the annotations');
      await createRun(access, run, { ...check, annotations: [] }, dismissible);
    }
  });
}
