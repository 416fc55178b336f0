import type { Access } from '../github/access.ts';
import { listRuns } from '../github/checks.ts';
import { canWrite } from '../github/permission.ts';
import { type RerunTask, type Subject, toPullSubject } from '../tasks.ts';
import { runCheck } from './check.ts';
import type { JobContext } from './context.ts';
import { readExternalId } from './external-id.ts';

/** Annotations cannot be deleted, so a re-run and a dismissal both make a new run, which hides the old one. */
export async function rerun(context: JobContext, access: Access, task: RerunTask): Promise<void> {
  const { repository, head, externalId, again, dismissedBy } = task;
  if (dismissedBy) {
    if (!(await canWrite(access, dismissedBy))) return;
    await context.store.records.dismiss(repository, `${head} ${externalId}`);
  }
  const ids = externalId === null ? await visibleRuns(context, access, head) : [externalId];
  const subjects = ids.length > 0 ? await subjectsOf(access, ids, head) : await openPullsAt(access, head);
  for (const subject of subjects) await runCheck(context, access, { kind: 'check', repository, subject, again });
}

/** The newest run of each name. */
async function visibleRuns({ github }: JobContext, access: Access, head: string): Promise<string[]> {
  const runs = await listRuns(access, github.appId, head);
  return [...new Map(runs.reverse().map((run) => [run.name, run.externalId])).values()];
}

async function subjectsOf({ octokit, owner, repo }: Access, ids: string[], head: string): Promise<Subject[]> {
  const subjects: Subject[] = [];
  for (const id of ids) {
    const subject = readExternalId(id, head);
    if (typeof subject === 'number') {
      const { data } = await octokit.rest.pulls.get({ owner, repo, pull_number: subject });
      subjects.push({ ...toPullSubject(data, null), head });
    } else if (subject) subjects.push(subject);
  }
  return subjects;
}

/** For a fork, neither the event nor `commits/{sha}/pulls` names the pull request. */
async function openPullsAt({ octokit, owner, repo }: Access, head: string): Promise<Subject[]> {
  const pulls = await octokit.paginate(octokit.rest.pulls.list, { owner, repo, state: 'open', per_page: 100 });
  return pulls.filter((pull) => pull.head.sha === head).map((pull) => toPullSubject(pull, null));
}
