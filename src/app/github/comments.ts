import { cutMarkdown } from '../../report/escape.ts';
import type { CommandTask } from '../tasks.ts';
import type { Access } from './access.ts';
import { isRefusal } from './failures.ts';

/** The limit is 65,536 characters, which the marker shares. */
const MAX_BODY_BYTES = 65_000;
const MARKER = /^<!-- foreshock (\w+) (\d+) -->/;

type Request = Pick<CommandTask, 'thread' | 'command' | 'comment'>;

/** Our one comment for a command on a thread. */
export interface Reply {
  id: number;
  /** The comment that it last answered. Ids grow, so an older request never overwrites a newer one's answer. */
  answers: number;
}

/** Anybody can write the marker, so the author counts too. */
export async function findReply(access: Access, login: string, { thread, command }: Request): Promise<Reply | null> {
  const { octokit, owner, repo } = access;
  const page = { owner, repo, per_page: 100 };
  const comments =
    thread.type === 'commit'
      ? await octokit.paginate(octokit.rest.repos.listCommentsForCommit, { ...page, commit_sha: thread.commit })
      : await octokit.paginate(octokit.rest.issues.listComments, { ...page, issue_number: thread.number });
  for (const { id, user, body } of comments.reverse()) {
    const [, name, answers] = MARKER.exec(body ?? '') ?? [];
    if (user?.login === login && name === command.name) return { id: Number(id), answers: Number(answers) };
  }
  return null;
}

export async function writeReply(access: Access, request: Request, reply: Reply | null, text: string): Promise<void> {
  const { thread, command, comment } = request;
  const { owner, repo } = access;
  const { issues, repos, reactions } = access.octokit.rest;
  const body = `<!-- foreshock ${command.name} ${comment} -->\n${cutMarkdown(text, MAX_BODY_BYTES)}`;
  if (thread.type === 'commit') {
    try {
      if (reply) return void (await repos.updateCommitComment({ owner, repo, comment_id: reply.id, body }));
    } catch (error) {
      // Editing one can take the right to push, which the App does not ask for.
      if (!isRefusal(error, 403)) throw error;
    }
    await repos.createCommitComment({ owner, repo, commit_sha: thread.commit, body });
  } else if (reply) {
    await issues.updateComment({ owner, repo, comment_id: reply.id, body });
    // An edit far up the thread notifies nobody. The reaction is a courtesy, not worth a retry.
    await reactions.createForIssueComment({ owner, repo, comment_id: comment, content: '+1' }).catch(() => {});
  } else {
    await issues.createComment({ owner, repo, issue_number: thread.number, body });
  }
}
