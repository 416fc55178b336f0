import { afterAll, afterEach, expect } from 'vitest';
import { poolHistory } from '../../../bench/app/pool-history.ts';
import { idle } from '../../../src/app/demo/idle.ts';
import { Actor, type Event } from '../../../src/app/demo/stand-in/actor.ts';
import { createLog } from '../../../src/app/log.ts';
import { readSettings } from '../../../src/app/settings.ts';
import { startApp } from '../../../src/app/start.ts';
import { TestRepository } from '../../support/repository.ts';
import { emptyDatabase } from './database.ts';
import { startGitHub } from './github.ts';

export const POOL = 'src/main/java/pool/Pool.java';
const SAMPLE = poolHistory();
/** Takes an unlock out of its `finally`, which earns a warning. */
export const RISKY = SAMPLE.at(-1)!.files;

/** The real App on a port of its own, with a stand-in for GitHub that it clones from over HTTP. */
export async function startWorld(environment: Record<string, string> = {}) {
  const github = await startGitHub();
  const { standIn } = github;
  const { stop: stopDatabase, ...database } = await emptyDatabase();
  const settings = readSettings({
    ...standIn.environment,
    ...database,
    PACE_WRITES: 'false',
    ANALYSTS: '1',
    ...environment,
  });
  const log: string[] = [];
  const app = await startApp(settings, createLog('debug', { write: (line) => log.push(line) }));
  afterAll(() => app.stop().then(stopDatabase));
  await idle(app.store.queue);

  afterEach(() => {
    const text = log.splice(0).join('');
    // Not even a part of a token.
    for (const token of standIn.grants.keys()) expect(text).not.toContain(token.slice(-30));
  });

  async function deliver(event: Event, guid?: string) {
    expect(await standIn.deliver(app.url, ...event, guid)).toBe(200);
  }

  /** Waits for all jobs, and spares them the delay before a retry. */
  async function settle() {
    const hurry = `update foreshock_queue.job set start_after = now() where state = 'retry'`;
    const timer = setInterval(() => app.store.database.execute(hurry), 50);
    await idle(app.store.queue, AbortSignal.timeout(100_000)).finally(() => clearInterval(timer));
  }

  async function send(...events: Event[]) {
    for (const event of events) await deliver(event);
    await settle();
  }

  /** A repository, in an installation of its own unless one is named. */
  function host(git: TestRepository, installation = standIn.nextId()) {
    const name = `owner-${installation}/pool-${standIn.nextId()}`;
    const hosted = standIn.host({ installation, name, directory: '', defaultBranch: 'main' });
    // Reading it writes out the commits made since.
    Object.defineProperty(hosted, 'directory', { get: () => git.directory });
    return { git, hosted, actor: new Actor(standIn, hosted) };
  }

  /** The demo's history without its last change. Its head is tagged v1.2.0. */
  function hostSample(installation?: number) {
    const git = new TestRepository();
    for (const { message, files, tag } of SAMPLE.slice(0, -1)) {
      git.commit(message, files);
      if (tag) git.tag(tag, { message: tag });
    }
    return host(git, installation);
  }

  return { ...github, app, settings, log, deliver, settle, send, host, hostSample };
}

/** A commit on a new branch from `main`, with its base. */
export function topic(git: TestRepository, files = RISKY, branch = 'topic') {
  const base = git.checkout('main').head;
  return { base, head: git.branch(branch, 'main').commit(`Work on ${branch}`, files) };
}
