import { runGit } from '../../../git/process.ts';
import { childEnvironment } from '../../child-environment.ts';
import type { StandIn } from './stand-in.ts';
import type { HostedPull, HostedRepository } from './types.ts';

const MAINTAINER = 'maintainer';
const NO_COMMIT = '0'.repeat(40);

/** A webhook's name and payload. */
export type Event = [name: string, payload: object];

export interface PullState {
  base: string;
  head: string;
  baseBranch?: string;
  /** `owner:branch`. By default the pull request comes from a fork. */
  from?: string;
  draft?: boolean;
}

/** Does to a hosted repository what a maintainer would, and returns the event that GitHub would send. */
export class Actor {
  readonly repository: HostedRepository;
  readonly #standIn: StandIn;
  #clock = Date.now();

  constructor(standIn: StandIn, repository: HostedRepository) {
    this.#standIn = standIn;
    this.repository = repository;
    repository.collaborators.set(MAINTAINER, { role_name: 'maintain', permission: 'write' });
  }

  event(name: string, payload: object): Event {
    return [name, { ...this.#standIn.origin(this.repository), sender: { login: MAINTAINER }, ...payload }];
  }

  /** Opens the pull request, or pushes to it. */
  async pull(number: number, state: PullState, action?: string): Promise<Event> {
    const { directory, pulls, defaultBranch } = this.repository;
    const context = { cwd: directory, env: { ...childEnvironment(), GIT_DIR: '.' } };
    await runGit(context, ['update-ref', `refs/pull/${number}/head`, state.head]);
    this.#clock += 1000;
    const pull: HostedPull = {
      number,
      state: 'open',
      draft: state.draft ?? false,
      updated_at: new Date(this.#clock).toISOString(),
      head: { sha: state.head, label: state.from ?? 'fork:topic' },
      base: { sha: state.base, ref: state.baseBranch ?? defaultBranch },
    };
    const earlier = pulls.find((each) => each.number === number);
    if (earlier) Object.assign(earlier, pull);
    else pulls.push({ ...pull });
    return this.event('pull_request', { action: action ?? (earlier ? 'synchronize' : 'opened'), pull_request: pull });
  }

  /** The ref must be in the repository already. */
  push(ref: string, after: string, before = NO_COMMIT): Event {
    return this.event('push', { ref, before, after, deleted: after === NO_COMMIT, head_commit: null });
  }

  /** On an issue or pull request, by number, or on a commit. */
  comment(thread: number | string, body: string, login = MAINTAINER): Event {
    const comment = {
      id: this.#standIn.nextId(),
      thread: String(thread),
      body,
      user: { login, type: 'User' as const },
    };
    this.repository.comments.push(comment);
    if (typeof thread === 'string') {
      return this.event('commit_comment', { action: 'created', comment: { ...comment, commit_id: thread } });
    }
    const isPull = this.repository.pulls.some(({ number }) => number === thread);
    const issue = { number: thread, ...(isPull && { pull_request: {} }) };
    return this.event('issue_comment', { action: 'created', comment, issue });
  }
}
