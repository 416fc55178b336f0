import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { parseEnv } from 'node:util';
import { describe, expect, test } from 'vitest';
import { doctor } from '../../src/app/doctor.ts';
import { createLog } from '../../src/app/log.ts';
import { readManifest } from '../../src/app/manifest.ts';
import { readSettings } from '../../src/app/settings.ts';
import { register } from '../../src/app/setup.ts';
import { openDatabase } from '../../src/app/store/database.ts';
import { temporaryDirectory } from '../support/repository.ts';
import { dataDirectoryWithPglite } from './support/database.ts';
import { startGitHub } from './support/github.ts';

const { answer, sent, standIn } = await startGitHub();
const { GITHUB_API_URL, PRIVATE_KEY, WEBHOOK_SECRET } = standIn.environment;
const url = 'https://foreshock.example';

describe('setup', () => {
  test('posts app.yml to GitHub, and saves keys that the server accepts, for their owner alone', async () => {
    const created = {
      id: 77,
      pem: PRIVATE_KEY,
      webhook_secret: WEBHOOK_SECRET,
      html_url: 'https://github.example/apps/x',
    };
    answer(/POST .*app-manifests\/abc\/conversions/, async (context) => context.json(created, 201));
    const file = join(temporaryDirectory(), '.env');
    const { page, done } = await register(
      { url: `${url}/`, organization: 'acme', name: '"><b>' },
      { GITHUB_API_URL },
      file,
    );

    const html = await (await fetch(page)).text();
    const attribute = (name) =>
      new RegExp(`${name}="([^"]*)"`).exec(html)[1].replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));
    const [action, manifest] = [new URL(attribute('action')), JSON.parse(attribute('value'))];
    expect(action.origin + action.pathname).toBe(new URL('/organizations/acme/settings/apps/new', GITHUB_API_URL).href);
    expect(manifest).toMatchObject({
      ...readManifest(),
      name: '"><b>',
      hook_attributes: { url: `${url}/api/github/webhooks` },
    });

    expect((await fetch(`${manifest.redirect_url}?code=abc&state=guess`)).status).toBe(400);
    expect(sent(/conversions/)).toEqual([]);
    expect((await fetch(`${manifest.redirect_url}?code=abc&state=${action.searchParams.get('state')}`)).status).toBe(
      200,
    );
    expect(await done).toBe('https://github.example/apps/x/installations/new');
    expect(readSettings(parseEnv(readFileSync(file, 'utf8')))).toMatchObject({
      APP_ID: 77,
      WEBHOOK_SECRET,
      GITHUB_API_URL,
    });
    if (process.platform !== 'win32') expect(statSync(file).mode & 0o777).toBe(0o600);
  });

  test.each([
    ['invalid-url', 'foreshock.example', {}, '.env'],
    ['already-set-up', url, { APP_ID: '1' }, '.env'],
    ['unwritable-file', url, {}, 'missing/.env'],
  ])('refuses with %s before anything is registered', async (code, url, environment, file) => {
    const registering = register({ url }, { GITHUB_API_URL, ...environment }, join(temporaryDirectory(), file));
    await expect(registering).rejects.toMatchObject({ code });
  });
});

describe('doctor', async () => {
  const environment = { ...standIn.environment, DATA_DIR: await dataDirectoryWithPglite(), DISK_LIMIT_MB: '1' };
  const { default_permissions: permissions, default_events: events } = readManifest();
  const problems = async (changes = {}) =>
    (await doctor({ ...environment, ...changes }))
      .filter(({ ok }) => !ok)
      .map(({ name, detail }) => `${name}: ${detail}`);

  test('passes a sound deployment, and points at the secret when deliveries are refused', async () => {
    answer(/\/app$/, async (context) => context.json({ slug: 'foreshock', permissions, events }));
    answer(/hook\/config/, async (context) =>
      context.json({ url: `${url}/api/github/webhooks`, content_type: 'json' }),
    );
    expect(await problems()).toEqual([]);
    answer(/hook\/deliveries/, async (context) =>
      context.json([{ status_code: 400, status: 'Invalid HTTP Response: 400' }]),
    );
    expect(await problems()).toEqual([expect.stringMatching(/^webhook: .*WEBHOOK_SECRET/)]);
  });

  test('passes right after setup, when the first ping found no server, but not once that has failed again', async () => {
    answer(/\/app$/, async (context) => context.json({ slug: 'foreshock', permissions, events }));
    answer(/hook\/config/, async (context) =>
      context.json({ url: `${url}/api/github/webhooks`, content_type: 'json' }),
    );
    const ping = { event: 'ping', redelivery: false, status_code: 502, status: 'failed to connect to host' };
    answer(/hook\/deliveries/, async (context) => context.json([ping]));
    expect(await problems()).toEqual([]);
    ping.redelivery = true;
    expect(await problems()).toEqual([expect.stringMatching(/^webhook: .*can reach/)]);
  });

  test("leaves the database unmigrated, and tries Jira's token", async () => {
    answer(/myself/, async (context) => context.json({}, 401));
    const found = await problems({ JIRA_URL: new URL('/jira', GITHUB_API_URL).href, JIRA_TOKEN: 'expired' });
    expect(found).toContainEqual(expect.stringMatching(/^jira: .*refused the credentials/));
    expect(found).toContainEqual(expect.stringMatching(/^jira: .*JIRA_OWNERS/));
    expect(await problems({ JIRA_URL: 'jira.example' })).toEqual([expect.stringMatching(/^settings: JIRA_URL/)]);
    const database = await openDatabase(environment, createLog('silent'), async () => {});
    const { rows } = await database.execute(`select to_regnamespace('foreshock') as made`).finally(database.close);
    expect(rows).toEqual([{ made: null }]);
  });

  test('names what is wrong, and never a password', async () => {
    expect(await problems({ WEBHOOK_SECRET: '' })).toEqual([expect.stringMatching(/^settings: WEBHOOK_SECRET/)]);
    answer(/\/app$/, async (context) =>
      context.json({ permissions: { ...permissions, checks: 'read' }, events: events.slice(1) }),
    );
    // The stand-in is no Postgres.
    const DATABASE_URL = `postgres://me:hunter2@${new URL(GITHUB_API_URL).host}/db`;
    const found = await problems({ DATABASE_URL, DISK_LIMIT_MB: '1e15' });
    expect(found).toEqual([
      expect.stringMatching(/^disk: .*DISK_LIMIT_MB/),
      expect.stringMatching(/^database: .*DATABASE_URL/),
      expect.stringMatching(/^github: .*checks: write and the event check_run/),
    ]);
    expect(found.join()).not.toContain('hunter2');
  });
});
