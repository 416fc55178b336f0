import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { idle } from '../../../src/app/demo/idle.ts';
import { Actor } from '../../../src/app/demo/stand-in/actor.ts';
import { writeHistory } from '../../../src/app/demo/write-history.ts';
import { createLog } from '../../../src/app/log.ts';
import { readSettings } from '../../../src/app/settings.ts';
import { startApp } from '../../../src/app/start.ts';
import { openDatabase } from '../../../src/app/store/database.ts';
import { gitRecords, runGit } from '../../../src/git/process.ts';
import { temporaryDirectory } from '../../support/repository.ts';
import { emptyDatabase } from '../support/database.ts';
import { startGitHub } from '../support/github.ts';
import { STEPS } from './version-1-history.ts';

const { standIn } = await startGitHub();

test('what version 0.1 stored opens whole: waiting jobs are done, finished ones are not, and dismissals hold', async () => {
  const directory = temporaryDirectory();
  await writeHistory(directory, STEPS);
  const git = { cwd: directory, env: { ...process.env, GIT_DIR: '.' } };
  const [base, first, second] = await gitRecords(git, ['rev-list', '--reverse', 'main']);
  await runGit(git, ['update-ref', 'refs/heads/main', base]);
  const hosted = standIn.host({ installation: 7, name: 'ada/pool', directory, defaultBranch: 'main' });
  const actor = new Actor(standIn, hosted);
  await actor.pull(1, { base, head: second });
  await actor.pull(2, { base, head: first });

  const { stop, ...database } = await emptyDatabase();
  const settings = readSettings({ ...standIn.environment, ...database, PACE_WRITES: 'false', ANALYSTS: '1' });
  const log = createLog('silent');
  // Moved to the present, or it would have expired.
  const dump = readFileSync(new URL('version-1.sql', import.meta.url), 'utf8')
    .replaceAll('https://github.example', new URL(settings.GITHUB_API_URL).origin)
    .replace(/'2027-01-02 [^']+'/g, `now() - interval '1 hour'`)
    .replace(/'2027-01-16 [^']+'/g, `now() + interval '1 day'`)
    .replace(/"2027-01-02T[^"]+"/g, JSON.stringify(new Date()));
  await (await openDatabase(settings, log, (execute) => execute(dump))).close();

  const app = await startApp(settings, log);
  onTestFinished(() => app.stop().then(stop));
  await idle(app.store.queue, AbortSignal.timeout(100_000));
  const runs = hosted.runs.map((run) => [run.external_id, run.head_sha, run.output.annotations?.length > 0]);
  expect(runs.sort()).toEqual([
    ['pull:1:main', second, false],
    ['pull:2:main', first, true],
    ['release:v1.0.0', base, false],
  ]);
  expect(hosted.comments).toMatchObject([{ thread: '3' }]);
  expect(await app.store.records.knownTags(hosted)).toEqual(['v1.0.0']);
});
