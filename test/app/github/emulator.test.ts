// Our stand-in could share our misunderstandings, so the same calls also go to an emulator that others wrote.
import { Octokit } from '@octokit/rest';
import { createEmulator } from 'emulate';
import { afterAll, expect, test } from 'vitest';
import { freePort } from '../../../bench/app/postgres.ts';
import { GitHub, NoAccess } from '../../../src/app/github/access.ts';
import { createRun, listRuns } from '../../../src/app/github/checks.ts';
import { appClient, clientClass } from '../../../src/app/github/client.ts';
import { findReply, writeReply } from '../../../src/app/github/comments.ts';
import { canWrite } from '../../../src/app/github/permission.ts';
import { createLog } from '../../../src/app/log.ts';
import { readSettings } from '../../../src/app/settings.ts';
import { toRepository } from '../../../src/app/tasks.ts';

const permissions = { checks: 'write', contents: 'read', issues: 'write', metadata: 'read' };
const installations = [{ installation_id: 9, account: 'ada', repository_selection: 'all' }];
const port = await freePort();
const emulator = await createEmulator({
  service: 'github',
  port: Number(port),
  baseUrl: `http://127.0.0.1:${port}`,
  seed: {
    tokens: { personal: { login: 'ada', scopes: ['repo'] } },
    github: {
      users: [{ login: 'ada' }, { login: 'grace' }, { login: 'stranger' }],
      repos: [{ owner: 'ada', name: 'pool', auto_init: true }],
      apps: [{ app_id: 3, slug: 'foreshock', name: 'Foreshock', permissions, installations }],
    },
  },
});
afterAll(() => emulator.close());

test('tokens, checks, permissions and comments work against emulate', async () => {
  const keys = { APP_ID: '3', PRIVATE_KEY: emulator.generatedSecrets[0].value, WEBHOOK_SECRET: 'x'.repeat(20) };
  const settings = readSettings({ ...keys, GITHUB_API_URL: emulator.url, PACE_WRITES: 'false' });
  const github = new GitHub(await appClient(settings, createLog('silent')), 3, clientClass(settings));
  const ada = new Octokit({ auth: 'personal', baseUrl: emulator.url }).rest;
  const pool = { owner: 'ada', repo: 'pool' };
  const repository = toRepository(9, (await ada.repos.get(pool)).data);
  const access = await github.access(repository);
  await expect(github.access({ ...repository, installation: 10 })).rejects.toBeInstanceOf(NoAccess);
  expect(await access.sharedConfig()).toBeNull();

  const head = (await ada.repos.getBranch({ ...pool, branch: repository.defaultBranch })).data.commit.sha;
  const run = { name: 'Foreshock', head, externalId: 'pull:1:main' };
  await createRun(access, run, { title: 'Title', summary: 'Summary', conclusion: 'neutral', annotations: [] }, true);
  expect(await listRuns(access, 3, head)).toEqual([{ ...run, conclusion: 'neutral' }]);
  expect(await listRuns(access, 3, 'f'.repeat(40))).toEqual([]);

  await ada.repos.addCollaborator({ ...pool, username: 'grace', permission: 'maintain' });
  expect([await canWrite(access, 'grace'), await canWrite(access, 'stranger')]).toEqual([true, false]);

  const { number } = (await ada.issues.create({ ...pool, title: 'Release' })).data;
  for (const comment of [1, 2]) {
    const request = { thread: { type: 'issue', number }, command: { name: 'help' }, comment };
    await writeReply(access, request, await findReply(access, await github.login(), request), `Answer ${comment}`);
  }
  const { data: comments } = await ada.issues.listComments({ ...pool, issue_number: number });
  expect(comments).toMatchObject([{ body: expect.stringContaining('Answer 2') }]);
});
