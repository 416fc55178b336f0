import { UserError } from '../../errors.ts';
import { neutralCheck } from '../analysis/neutral-check.ts';
import type { Work } from '../analysis/orders.ts';
import type { Wanted } from '../disk/clone.ts';
import type { Access } from '../github/access.ts';
import { createRun, listRuns } from '../github/checks.ts';
import { findReply, writeReply } from '../github/comments.ts';
import { isRefusal } from '../github/failures.ts';
import { canWrite } from '../github/permission.ts';
import { type CommandTask, repositoryPath } from '../tasks.ts';
import { CHECK_NAME } from './check.ts';
import type { JobContext } from './context.ts';
import { queueMissedTags } from './missed-tags.ts';
import { noticeFor } from './notice.ts';

const HELP = `Foreshock answers people with write permission, on issues, pull requests and commits.

| Command | Answer |
| --- | --- |
| \`/foreshock readiness\` | Whether the latest release looks ready, and what to test first |
| \`/foreshock readiness TAG-OR-BRANCH\` | The same for another tag, or for a branch before it is tagged |
| \`/foreshock explain\` | What lies behind the risk of this pull request or commit |
| \`/foreshock explain COMMIT\` | The same for another commit |
| \`/foreshock explain PATH:LINE\` | That method's history, and why it ranks where it does |
| \`/foreshock help\` | This list |

Asking again edits the earlier answer. Settings are in \`.github/foreshock.yml\`.`;

/** Others get no answer at all, so that a stranger cannot make the App work or talk. */
export async function runCommand(context: JobContext, access: Access, task: CommandTask): Promise<void> {
  if (!(await canWrite(access, task.author))) return;
  const { repository, thread, command, comment } = task;
  const text =
    command.name === 'help'
      ? HELP
      : await answer(context, access, task).catch((error) => noticeFor(error, context, 'Ask again to retry.').summary);
  const login = await context.github.login();
  const place = thread.type === 'commit' ? thread.commit : thread.number;

  await context.store.withLease(`${repositoryPath(repository)} ${place}`, async (confirm) => {
    const reply = await findReply(access, login, task);
    if (reply && reply.answers >= comment) return;
    await confirm();
    try {
      await writeReply(access, task, reply, text);
    } catch (error) {
      // Some accounts of GitHub's permissions have a commit comment need the right to push. A check never does.
      if (thread.type !== 'commit' || !isRefusal(error, 403)) throw error;
      const run = { name: `${CHECK_NAME} ${command.name}`, head: thread.commit, externalId: `comment:${comment}` };
      const runs = await listRuns(access, context.github.appId, run.head);
      if (runs.some(({ externalId }) => externalId === run.externalId)) return;
      await createRun(access, run, neutralCheck(run.name, text));
    }
  });
}

async function answer(context: JobContext, access: Access, task: CommandTask): Promise<string> {
  const [work, wanted] = await plan(access, task);
  return context.workspace.withClone(access, wanted, async (folder) => {
    await queueMissedTags(context, access, folder);
    return (await context.workspace.analyse(access, folder, work))!.summary;
  });
}

async function plan({ octokit, owner, repo }: Access, { command, thread }: CommandTask): Promise<[Work, Wanted]> {
  const { name, argument } = command;
  if (name === 'readiness') return [{ kind: 'readiness', revision: argument }, {}];
  if (thread.type === 'commit') {
    return [{ kind: 'explain', target: argument ?? thread.commit, at: thread.commit }, { commits: [thread.commit] }];
  }
  if (thread.type === 'pull') {
    const { base, head } = (await octokit.rest.pulls.get({ owner, repo, pull_number: thread.number })).data;
    const work: Work = argument
      ? { kind: 'explain', target: argument, at: head.sha }
      : { kind: 'explain-pull', base: base.sha, baseBranch: base.ref, head: head.sha };
    return [work, { pull: thread.number, commits: [base.sha, head.sha] }];
  }
  if (argument) return [{ kind: 'explain', target: argument, at: 'HEAD' }, {}];
  const advice = 'Write `/foreshock explain COMMIT` or `/foreshock explain PATH:LINE`.';
  throw new UserError('nothing-to-explain', 'An issue has no change of its own to explain.', advice);
}
