import { join } from 'node:path';
import { borrow } from '../../src/app/demo/borrow.ts';
import { idle } from '../../src/app/demo/idle.ts';
import { Actor, type Event } from '../../src/app/demo/stand-in/actor.ts';
import { StandIn } from '../../src/app/demo/stand-in/stand-in.ts';
import { folderOf } from '../../src/app/disk/folders.ts';
import { createLog } from '../../src/app/log.ts';
import { readSettings } from '../../src/app/settings.ts';
import { startApp } from '../../src/app/start.ts';
import { runGit } from '../../src/git/process.ts';
import type { Timings } from './timings.ts';
import { REPEATS, type Workload } from './workload.ts';

const BRANCH = 'main';

/**
 * From a signed delivery until the App's last write, or for an installation until it is idle. That includes the queue,
 * the token and the fetch, though no objects travel, and leaves out the pauses between writes that GitHub asks for.
 * The App runs from source, so each analyst's first answer also waits for the TypeScript loader.
 */
export async function timeWebhook(workload: Workload, scratch: string, timings: Timings): Promise<void> {
  const { repository, start, changes, release, methods } = workload;
  const directory = join(scratch, 'hosted');
  await borrow(repository, directory, BRANCH, start);
  const standIn = await StandIn.start();
  const hosted = standIn.host({ installation: 1, name: 'speed/speed', directory, defaultBranch: BRANCH });
  const actor = new Actor(standIn, hosted);
  const settings = readSettings({ ...standIn.environment, DATA_DIR: join(scratch, 'data'), PACE_WRITES: 'false' });
  const app = await startApp(settings, createLog('warn', process.stderr));

  let answered: number | null;
  standIn.intercept = async ({ req }, next) => {
    await next();
    if (req.method !== 'GET' && /\/(check-runs|comments)\b/.test(req.path)) answered = performance.now();
  };

  async function play(operation: string, event: Event): Promise<void> {
    answered = null;
    const start = performance.now();
    const status = await standIn.deliver(app.url, ...event);
    if (status !== 200) throw new Error(`The App answered a delivery with ${status}`);
    await idle(app.store.queue);
    timings.record(operation, ((answered ?? performance.now()) - start) / 1000);
  }

  try {
    await app.store.records.remember(hosted);
    await borrow(repository, folderOf(settings.DATA_DIR, hosted).git, BRANCH, start);
    await play('Installation: the index of all branches and tags', actor.event('installation', { action: 'created' }));
    for (const [index, change] of changes.entries()) {
      const isPush = index % 10 === 9;
      const tip = isPush ? change.head : change.base;
      await runGit({ cwd: directory, env: process.env }, ['update-ref', `refs/heads/${BRANCH}`, tip]);
      if (isPush) await play('Push', actor.push(`refs/heads/${BRANCH}`, change.head, change.base));
      else await play('Pull request', await actor.pull(index + 1, change));
    }
    await play('Release tag', actor.push(`refs/tags/${release}`, await repository.resolve(release)));
    for (const { path, line } of methods.slice(0, REPEATS)) {
      await play('`/foreshock readiness`', actor.comment(1, `/foreshock readiness ${release}`));
      await play('`/foreshock explain`', actor.comment(1, '/foreshock explain'));
      await play(
        '`/foreshock explain PATH:LINE`',
        actor.comment(changes.length + 1, `/foreshock explain ${path}:${line}`),
      );
    }
    const unanswered = changes.length - hosted.runs.filter(({ status }) => status === 'completed').length;
    if (unanswered > 0) throw new Error(`${unanswered} changes got no check`);
  } finally {
    await app.stop();
    await standIn.close();
  }
}
