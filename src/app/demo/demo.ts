import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { UserError } from '../../errors.ts';
import { gitRecords, noneOnStatusOne } from '../../git/process.ts';
import { Repository } from '../../git/repository.ts';
import type { Commit } from '../../git/types.ts';
import { readConfig } from '../../library/settings.ts';
import { latestRelease } from '../../release/timeline/tags.ts';
import { terminalText } from '../../report/escape.ts';
import { count, shortHash } from '../../words.ts';
import { lastJavaChange } from '../analysis/last-change.ts';
import { folderOf } from '../disk/folders.ts';
import { createLog } from '../log.ts';
import { readSettings } from '../settings.ts';
import { startApp } from '../start.ts';
import { borrow } from './borrow.ts';
import { idle } from './idle.ts';
import { commentText, runText } from './print.ts';
import { sampleHistory } from './sample.ts';
import { Actor, type Event } from './stand-in/actor.ts';
import { StandIn } from './stand-in/stand-in.ts';
import { BRANCH, writeHistory } from './write-history.ts';

export interface DemoOptions {
  /** Without it, a small repository is made up. */
  repo?: string | undefined;
  /** One object a line, each check run and comment as the stand-in received it. */
  json?: boolean | undefined;
}

interface Script {
  source: Repository;
  branch: string;
  head: string;
  change: Commit;
  release: string | null;
  commits: number;
}

/** Replays a repository's last change and latest release through the real App, against a stand-in for GitHub. */
export async function demo({ repo, json }: DemoOptions): Promise<void> {
  const scratch = await mkdtemp(join(tmpdir(), 'foreshock-demo-'));
  const interrupted = new AbortController();
  const interrupt = () => interrupted.abort(new UserError('interrupted', 'Stopped.', 'Nothing was left behind.'));
  process.once('SIGINT', interrupt).once('SIGTERM', interrupt);
  let source: Repository | undefined;
  try {
    if (!repo) await writeHistory(join(scratch, 'sample'), sampleHistory());
    source = await Repository.open(repo ?? join(scratch, 'sample'));
    await replay(await writeScript(source), scratch, !!json, interrupted.signal);
  } catch (error) {
    throw interrupted.signal.reason ?? error;
  } finally {
    process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
    await source?.close();
    await rm(scratch, { recursive: true, force: true, maxRetries: 3 });
  }
}

async function writeScript(source: Repository): Promise<Script> {
  const { inPlace, sandbox } = source.location;
  const head = await source.resolve('HEAD');
  const [branch = BRANCH] = await gitRecords(inPlace, ['symbolic-ref', '-q', '--short', 'HEAD']).catch(noneOnStatusOne);
  const change = await lastJavaChange(source, head);
  if (!change) {
    const advice = 'Name a Java repository, or none to have a small one made up.';
    throw new UserError('no-java', `${inPlace.cwd} has no production Java.`, advice);
  }
  // The App reports a mistake in the file.
  const config = await readConfig(source).catch(() => null);
  const release = await latestRelease(source, config?.releaseTags);
  const [commits] = await gitRecords(sandbox, ['rev-list', '--count', head]);
  return { source, branch, head, change, release, commits: Number(commits) };
}

async function replay(script: Script, scratch: string, json: boolean, interrupted: AbortSignal): Promise<void> {
  const { source, branch, head, change, release, commits } = script;
  const directory = join(scratch, 'hosted');
  await borrow(source, directory, branch, head);
  say('Starting the App and a stand-in for GitHub, both on this machine');
  const standIn = await StandIn.start();
  const hosted = standIn.host({ installation: 1, name: 'demo/demo', directory, defaultBranch: branch });
  const actor = new Actor(standIn, hosted);
  const settings = readSettings({
    ...standIn.environment,
    DATA_DIR: join(scratch, 'data'),
    PACE_WRITES: 'false',
    ANALYSTS: '1',
  });
  const app = await startApp(settings, createLog('warn', process.stderr)).catch(async (error) => {
    await standIn.close();
    throw error;
  });

  async function play(what: string, event: Event): Promise<void> {
    say(what);
    const [runs, comments] = [hosted.runs.length, hosted.comments.length];
    const status = await standIn.deliver(app.url, ...event);
    if (status !== 200) throw new Error(`The App answered a delivery with ${status}`);
    await idle(app.store.queue, interrupted);
    for (const checkRun of hosted.runs.slice(runs)) show({ checkRun }, runText(checkRun));
    for (const comment of hosted.comments.slice(comments)) show({ comment }, commentText(comment));
  }
  function show(item: object, text: string): void {
    process.stdout.write(json ? `${JSON.stringify(item)}\n` : text);
  }

  try {
    await app.store.records.remember(hosted);
    await borrow(source, folderOf(settings.DATA_DIR, hosted).git, branch, head);
    await play(
      `Installing the App, which indexes ${count(commits, 'commit')}`,
      actor.event('installation', { action: 'created' }),
    );

    const [base] = change.parents;
    const name = `${shortHash(change.id)}, ${change.message.split('\n', 1)[0]}`;
    if (base) await play(`Opening a pull request for ${name}`, await actor.pull(1, { base, head: change.id }));
    else await play(`Pushing ${name}`, actor.push(`refs/heads/${branch}`, change.id));

    if (release) await play(`Pushing the tag ${release}`, actor.push(`refs/tags/${release}`, head));
    else say('There is no release tag, so the branch is judged instead. `git fetch --tags` may bring some.');
    const request = `/foreshock readiness ${release ?? branch}`;
    await play(`Commenting "${request}"`, actor.comment(1, request));
  } finally {
    await app.stop();
    await standIn.close();
  }
}

function say(step: string): void {
  process.stderr.write(`${terminalText(step)}\n`);
}
