import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderOf } from '../../src/app/disk/folders.ts';
import { dropStaleRecords } from '../../src/app/tracker-access.ts';
import { serve } from '../trackers/server.ts';
import { startWorld } from './support/world.ts';

const TITLE = 'Passwords are logged';
const { hostSample, send, settings } = await startWorld();

/** A repository that names a project with a private blocker. */
async function withJira() {
  const date = '2024-01-01T10:00:00.000+0000';
  const named = { issuetype: { name: 'Bug' }, priority: { name: 'Blocker' }, status: { name: 'Open' } };
  const issues = [{ id: '1', key: 'POOL-1', fields: { ...named, summary: TITLE, created: date, updated: date } }];
  const { origin, requests } = await serve((url, { headers }) => {
    const isLater = /\b(key|id) ?[<>]/.test(url.searchParams.get('jql') ?? '');
    const shown = headers.authorization && !isLater ? issues : [];
    return { body: { issues: shown, total: shown.length } };
  });
  const { git, hosted, actor } = hostSample();
  git.commit('Name the tracker', {
    '.github/foreshock.yml': `tracker: {type: jira, url: "${origin}", projects: [POOL]}`,
  });
  const folder = folderOf(settings.DATA_DIR, hosted);
  return {
    origin,
    requests,
    folder,
    credentials: { JIRA_URL: origin, JIRA_TOKEN: 'secret' },
    owner: hosted.name.split('/')[0].toUpperCase(),
    async ask(variables) {
      settings.trackerVariables = variables;
      await send(actor.comment(hosted.comments.length + 1, '/foreshock readiness'));
      return hosted.comments.at(-1).body;
    },
    isOnDisk: () =>
      readdirSync(folder.cache, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .some((file) => readFileSync(join(file.parentPath, file.name), 'utf8').includes(TITLE)),
  };
}

test("Jira's credentials serve nobody until an owner is named, and nothing stays once the name is gone", async () => {
  const { ask, credentials, isOnDisk, origin, owner, requests } = await withJira();
  expect(await ask(credentials)).toContain('not allowed');
  expect(requests).toEqual([]);
  for (const later of [{}, { JIRA_OWNERS: 'other' }, { JIRA_PUBLIC_URLS: origin }]) {
    expect(await ask({ ...credentials, JIRA_OWNERS: `other, ${owner}` })).toContain(TITLE);
    expect(await ask({ ...credentials, ...later })).not.toMatch(/POOL-1|Passwords/);
    expect(isOnDisk()).toBe(false);
  }
});

test('a site that needs no token serves only named owners too, since it may lie behind a firewall', async () => {
  const { ask, origin, owner, requests } = await withJira();
  expect(await ask({ JIRA_URL: origin })).toContain('not allowed');
  expect(requests).toEqual([]);
  expect(await ask({ JIRA_URL: origin, JIRA_OWNERS: owner })).not.toContain('not allowed');
  expect(requests).not.toEqual([]);
});

test('a start keeps the records of an owner who is still named, and deletes the rest without waiting for an event', async () => {
  const { ask, credentials, folder, isOnDisk, owner } = await withJira();
  const named = { ...credentials, JIRA_OWNERS: owner };
  await ask(named);
  await dropStaleRecords(folder, { ...named, JIRA_OWNERS: `${owner},other`, JIRA_TOKEN: 'renewed' });
  expect(isOnDisk()).toBe(true);
  await dropStaleRecords(folder, credentials);
  expect(isOnDisk()).toBe(false);

  // Version 0.1 did not note for whom it read them.
  await ask(named);
  rmSync(join(folder.cache, 'tracker-access.json'));
  await dropStaleRecords(folder, named);
  expect([isOnDisk(), existsSync(folder.git)]).toEqual([false, true]);
});
