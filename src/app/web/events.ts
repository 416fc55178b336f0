import type { Probot } from 'probot';
import { DISMISS } from '../github/checks.ts';
import {
  type GitHubRepository,
  type Repository,
  type Subject,
  type Task,
  type Thread,
  toPullSubject,
  toRepository,
} from '../tasks.ts';
import { parseCommand } from './command.ts';

const MERGE_QUEUE_BRANCHES = 'gh-readonly-queue/';

interface Delivery {
  id: string;
  payload: { installation?: { id: number } | null; repository?: GitHubRepository };
}

interface Comment {
  id: number;
  body: string;
  user: { login: string; type?: string } | null;
}

/** Turns deliveries into tasks. Handlers call neither GitHub nor git: a delivery is answered once `save` returns. */
export function listen(probot: Probot, appId: number, save: (delivery: string, task: Task) => Promise<void>): void {
  async function forRepository({ id, payload }: Delivery, task: (repository: Repository) => Task): Promise<void> {
    if (!payload.installation || !payload.repository) return;
    await save(id, task(toRepository(payload.installation.id, payload.repository)));
  }

  function check(delivery: Delivery, subject: Subject, again?: string): Promise<void> {
    return forRepository(delivery, (repository) => ({ kind: 'check', repository, subject, again }));
  }

  function rerun(delivery: Delivery, head: string, externalId: string | null, dismissedBy?: string): Promise<void> {
    const again = delivery.id;
    return forRepository(delivery, (repository) => ({
      kind: 'rerun',
      repository,
      head,
      externalId,
      again,
      dismissedBy,
    }));
  }

  async function answer(delivery: Delivery, { id: comment, body, user }: Comment, thread: Thread): Promise<void> {
    const command = parseCommand(body);
    if (!command || !user || user.type === 'Bot') return;
    const author = user.login;
    await forRepository(delivery, (repository) => ({ kind: 'command', repository, command, thread, comment, author }));
  }

  probot.on(['pull_request.opened', 'pull_request.synchronize', 'pull_request.ready_for_review'], (context) =>
    check(context, toPullSubject(context.payload.pull_request, context.payload.pull_request.updated_at)),
  );

  // While it was closed, a run about something else may have hidden its own.
  probot.on('pull_request.reopened', (context) => {
    const pull = context.payload.pull_request;
    return check(context, toPullSubject(pull, pull.updated_at), context.id);
  });

  probot.on('pull_request.edited', async (context) => {
    const { changes, pull_request: pull } = context.payload;
    // The base may have gone back to one that an older, now hidden, run was about.
    if (changes?.base) await check(context, toPullSubject(pull, pull.updated_at), context.id);
  });

  probot.on('merge_group.checks_requested', (context) => {
    const { base_sha: base, head_sha: head } = context.payload.merge_group;
    return check(context, { type: 'queue', base, head });
  });

  probot.on('push', async (context) => {
    const { ref, before, after, deleted, head_commit: commit } = context.payload;
    const [, space, name] = /^refs\/(heads|tags)\/(.+)$/.exec(ref) ?? [];
    if (deleted || !name || name.startsWith(MERGE_QUEUE_BRANCHES)) return;
    // For an annotated tag, `after` is the tag object.
    if (space === 'tags') await check(context, { type: 'release', tag: name, head: commit?.id ?? null });
    else await check(context, { type: 'push', branch: name, before: /^0+$/.test(before) ? null : before, head: after });
  });

  // Not `release.created`, which a saved draft sends before there is a tag.
  probot.on('release.published', (context) =>
    check(context, { type: 'release', tag: context.payload.release.tag_name, head: null }),
  );

  probot.on(['check_run.rerequested', 'check_run.requested_action'], async (context) => {
    const { payload } = context;
    const { app, head_sha: head, external_id: externalId } = payload.check_run;
    if (app && app.id !== appId) return;
    if (payload.action === 'rerequested') await rerun(context, head, externalId);
    else if (payload.requested_action?.identifier === DISMISS.identifier) {
      await rerun(context, head, externalId, payload.sender.login);
    }
  });

  probot.on('check_suite.rerequested', async (context) => {
    const { app, head_sha: head } = context.payload.check_suite;
    if (app.id === appId) await rerun(context, head, null);
  });

  probot.on('issue_comment.created', (context) => {
    const { issue, comment } = context.payload;
    return answer(context, comment, { type: issue.pull_request ? 'pull' : 'issue', number: issue.number });
  });

  probot.on('commit_comment.created', (context) => {
    const { comment } = context.payload;
    return answer(context, comment, { type: 'commit', commit: comment.commit_id });
  });

  probot.on(['installation.created', 'installation.unsuspend', 'installation.deleted'], ({ id, payload }) => {
    const kind = payload.action === 'deleted' ? 'forget' : 'install';
    return save(id, { kind, installation: payload.installation.id, repositories: null });
  });

  probot.on('installation_repositories', ({ id, payload }) => {
    const added = payload.action === 'added';
    const listed = (added ? payload.repositories_added : payload.repositories_removed).map((each) => Number(each.id));
    return save(id, {
      kind: added ? 'install' : 'forget',
      installation: payload.installation.id,
      repositories: listed,
    });
  });

  probot.on('repository.deleted', (context) =>
    forRepository(context, ({ installation, id }) => ({ kind: 'forget', installation, repositories: [id] })),
  );

  // A rename needs nothing: data is filed by number, and each token comes with the current name.
  probot.on('repository.transferred', (context) =>
    forRepository(context, (repository) => ({ kind: 'transfer', repository })),
  );
}
