import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { FAULTS } from '../../bench/app/faults.ts';
import { folderOf } from '../../src/app/disk/folders.ts';
import { indexDirectory, lockIndex } from '../../src/history/store/directory.ts';
import { openRepository, TestRepository, temporaryDirectory } from '../support/repository.ts';
import { RISKY, startWorld, topic } from './support/world.ts';

const { answer, app, deliver, host, hostSample, log, send, sent, settings, settle, stall, standIn } =
  await startWorld();
const folder = (hosted) => folderOf(settings.DATA_DIR, hosted);

async function rowsOf({ installation }): Promise<number> {
  const owned = ['repositories', 'pulls', 'warnings'].map(
    (table) => `select from foreshock.${table} where installation = ${installation}`,
  );
  const jobs = `select from foreshock_queue.job where data::text like '%owner-${installation}/%'`;
  return (await app.store.database.execute(`select 1 from (${[...owned, jobs].join(' union all ')}) as found`)).rows
    .length;
}

/** An index that was being refreshed in the background clears up after itself a moment later. */
async function expectGone(hosted) {
  const traces = async () => [existsSync(folder(hosted).root), await rowsOf(hosted)];
  await expect.poll(traces, { timeout: 30_000 }).toEqual([false, 0]);
}

function uninstall(hosted) {
  standIn.repositories.splice(standIn.repositories.indexOf(hosted), 1);
  for (const [token, grant] of standIn.grants)
    if (grant.installation === hosted.installation) standIn.grants.delete(token);
}

describe('an installation', () => {
  test('is indexed in the background, posts nothing, and leaves nothing behind when it goes', async () => {
    const { git, hosted, actor } = hostSample();
    const other = hostSample();
    await send(
      actor.event('installation', { action: 'created' }),
      other.actor.event('installation', { action: 'created' }),
    );
    expect(readdirSync(folder(hosted).cache).length).toBeGreaterThan(1);
    expect(sent(/POST \/repos/)).toEqual([]);

    await send(await actor.pull(1, topic(git)));
    expect(await rowsOf(hosted)).toBeGreaterThan(3);
    uninstall(hosted);
    await send(actor.event('installation', { action: 'deleted' }));
    await expectGone(hosted);
    expect(existsSync(folder(other.hosted).git)).toBe(true);

    // A delivery that the uninstall overtook brings nothing back.
    await send(await actor.pull(2, topic(git)));
    await expectGone(hosted);
  });

  test('gains and loses single repositories', async () => {
    const first = hostSample();
    const [second, empty] = [
      hostSample(first.hosted.installation),
      host(new TestRepository(), first.hosted.installation),
    ];
    const present = () => [first, second].map(({ hosted }) => existsSync(folder(hosted).root));
    const change = (action, ...chosen) =>
      first.actor.event('installation_repositories', {
        action,
        [`repositories_${action}`]: chosen.map(({ hosted }) => ({ id: hosted.id })),
      });
    await send(change('added', first, empty));
    expect(present()).toEqual([true, false]);
    await send(change('added', second), change('removed', first));
    await expect.poll(present, { timeout: 30_000 }).toEqual([false, true]);
    await send(second.actor.event('repository', { action: 'deleted' }));
    expect(present()).toEqual([false, false]);
    expect(log.join('')).not.toContain('Job failed');
  });

  test.each(['removed', 'added'])('that narrows, with none named as %s, loses the rest', async (action) => {
    const kept = hostSample();
    const [dropped, other] = [hostSample(kept.hosted.installation), hostSample()];
    for (const { git, actor } of [kept, dropped, other]) await send(await actor.pull(1, topic(git)));
    uninstall(dropped.hosted);
    const lists = { repository_selection: 'selected', repositories_added: [], repositories_removed: [] };
    await send(kept.actor.event('installation_repositories', { action, ...lists }));
    const traces = async ({ hosted }) => [existsSync(folder(hosted).root), await app.store.records.has(hosted)];
    await expect.poll(() => traces(dropped), { timeout: 30_000 }).toEqual([false, false]);
    expect([...(await traces(kept)), ...(await traces(other))]).toEqual([true, true, true, true]);
  });

  test('that is suspended keeps its data, and its jobs are dropped', async () => {
    const { git, hosted, actor } = hostSample();
    await send(await actor.pull(1, topic(git)));
    answer(/\/repos\/|access_tokens/, async (context) =>
      context.json({ message: 'This installation has been suspended' }, 403),
    );
    await send(await actor.pull(2, topic(git)));
    expect([hosted.runs.length, existsSync(folder(hosted).git)]).toEqual([1, true]);
  });

  test('that is rate limited is left alone until then, while others go on', async () => {
    const [limited, other] = [hostSample(), hostSample()];
    const pattern = new RegExp(`/repos/${limited.hosted.name}/`);
    answer(pattern, async (context) =>
      context.json({ message: 'secondary rate limit' }, 403, { 'retry-after': '3000' }),
    );
    await deliver(await limited.actor.pull(1, topic(limited.git)));
    await vi.waitFor(() => expect(log.join('')).toContain('rate-limited'), 60_000);
    await deliver(await limited.actor.pull(2, topic(limited.git)));
    await deliver(await other.actor.pull(1, topic(other.git)));
    await vi.waitFor(() => expect(other.hosted.runs).toHaveLength(1), 60_000);
    expect(sent(pattern)).toHaveLength(1);
    await app.store.queue.forget(limited.hosted.installation, null);
  });
});

describe('a repository', () => {
  test('that was renamed after the event is served under its new name', async () => {
    const { git, hosted, actor } = hostSample();
    const opened = await actor.pull(1, topic(git));
    hosted.name = 'someone/renamed';
    await send(opened);
    expect(hosted.runs[0].output.summary).toContain('/someone/renamed/');
  });

  test("that was transferred starts afresh, and the old owner's data goes", async () => {
    const { git, hosted, actor } = hostSample();
    await send(await actor.pull(1, topic(git)));
    const old = { id: hosted.id, installation: hosted.installation };
    Object.assign(hosted, { installation: standIn.nextId(), name: 'buyer/pool' });
    await send(actor.event('repository', { action: 'transferred' }), await actor.pull(2, topic(git, RISKY, 'next')));
    await expectGone(old);
    expect(hosted.runs.length).toBe(2);
  });

  test('cannot be reached through another installation', async () => {
    const [mine, theirs] = [hostSample(), hostSample()];
    const [name, payload] = await theirs.actor.pull(1, topic(theirs.git));
    await send([name, payload]);
    await send([name, { ...payload, installation: { id: mine.hosted.installation } }]);
    await send(mine.actor.comment(1, `/foreshock explain ${theirs.git.head}`));
    expect(mine.hosted.comments.at(-1).body).toContain('names no commit');
    expect([theirs.hosted.runs.length, existsSync(folder(theirs.hosted).git)]).toEqual([1, true]);
    expect(sent(/access_tokens/).map(({ body }) => body.repository_ids.length)).toEqual([1, 1, 1]);
  });

  test('with a long history is scored by the shipped model at once, and with its history once indexed', async () => {
    const { git, hosted, actor } = hostSample();
    for (let step = 0; step < 320; step++) git.commit(`Note ${step}`, { NOTES: `${step}` });
    await send(await actor.pull(1, topic(git)));
    expect(hosted.runs[0].output.summary).toContain('still being indexed');
    expect(hosted.runs[0].output.title).toMatch(/risk/);
    await send(actor.push('refs/tags/v1.2.0', git.head));
    await send(await actor.pull(2, topic(git, RISKY, 'next')));
    expect(hosted.runs.map(({ output }) => output.summary.includes('being indexed'))).toEqual([true, false, false]);
  });

  test('whose first clone or index takes for ever holds up no other, though its jobs outnumber the slots', async () => {
    const [cloning, indexing, other] = [hostSample(), hostSample(), hostSample()];
    const releases = [
      stall(new RegExp(`${cloning.hosted.name}.git`)),
      stall(new RegExp(`${indexing.hosted.name}/issues$`)),
    ];
    await deliver(indexing.actor.event('installation', { action: 'created' }));
    await deliver(indexing.actor.push('refs/tags/v1.2.0', indexing.git.head));
    for (const number of [1, 2, 3])
      await deliver(await cloning.actor.pull(number, topic(cloning.git, RISKY, `t${number}`)));
    await deliver(other.actor.push('refs/tags/v1.2.0', other.git.head));
    await vi.waitFor(() => expect(other.hosted.runs).toHaveLength(1), 60_000);
    expect([cloning.hosted.runs, indexing.hosted.runs]).toEqual([[], []]);
    for (const release of releases) release();
    await settle();
    expect([cloning.hosted.runs.length, indexing.hosted.runs.length]).toEqual([3, 1]);
  });

  test('whose index is being written at length is scored without it, not made to wait', async () => {
    const { git, hosted, actor } = hostSample();
    await send(actor.event('installation', { action: 'created' }));
    const { git: clone, cache } = folder(hosted);
    const unlock = await lockIndex(indexDirectory(await openRepository(clone), cache));
    await send(await actor.pull(1, topic(git))).finally(unlock);
    expect(hosted.runs[0].output.summary).toContain('still being indexed');
  });

  test('past the size limit is refused before anything is fetched', async () => {
    const { git, hosted, actor } = hostSample();
    const [name, payload] = await actor.pull(1, topic(git));
    await send([name, { ...payload, repository: { ...payload.repository, size: 6_000_000 } }]);
    expect(hosted.runs[0].output.summary).toMatch(/larger than 5,000 MB/);
    expect(existsSync(folder(hosted).root)).toBe(false);
  });
});

describe('a clone', () => {
  test('holds no token and no address, and runs no hook, filter or submodule', async () => {
    const { git, hosted, actor } = hostSample();
    const reached = vi.fn(FAULTS.error);
    answer(/\/module\.git/, reached);
    const url = new URL('/some/module.git', settings.GITHUB_API_URL);
    git.commit('Add', {
      '.gitattributes': '* filter=x diff=x\n',
      '.gitmodules': `[submodule "m"]\npath = m\nurl = ${url}\n`,
    });
    await send(await actor.pull(1, topic(git)));
    const { root, git: clone } = folder(hosted);
    const marker = join(root, 'hook-ran');
    mkdirSync(join(clone, 'hooks'));
    writeFileSync(join(clone, 'hooks/reference-transaction'), `#!/bin/sh\ntouch ${marker}\n`, { mode: 0o755 });
    await send(await actor.pull(2, topic(git, RISKY, 'next')));

    expect([hosted.runs.length, existsSync(marker), reached.mock.calls]).toEqual([2, false, []]);
    const files = readdirSync(root, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    const contents = files.map((file) => readFileSync(join(file.parentPath, file.name), 'latin1')).join();
    expect(contents).not.toMatch(/ghs_|x-access-token|Authorization|127\.0\.0\.1/i);
  });

  test.skipIf(process.platform === 'win32')(
    "is fetched with the token in no argument, and without the App's own secrets",
    async () => {
      const { git, hosted, actor } = hostSample();
      const opened = await actor.pull(1, topic(git));
      const shim = temporaryDirectory();
      const script = `#!/bin/sh\necho "$* $PRIVATE_KEY" >> ${shim}/calls\nPATH='${process.env.PATH}' exec git "$@"\n`;
      writeFileSync(join(shim, 'git'), script, { mode: 0o755 });
      vi.stubEnv('PATH', `${shim}:${process.env.PATH}`).stubEnv('PRIVATE_KEY', 'ghs_stands_for_the_key');
      await send(opened).finally(() => vi.unstubAllEnvs());
      const calls = readFileSync(join(shim, 'calls'), 'utf8');
      expect(calls).toContain(`/${hosted.name}.git`);
      expect(calls).not.toMatch(/ghs_|x-access-token|Authorization/i);
    },
  );

  test('does not follow a redirect, which would carry the token along', async () => {
    const { git, hosted, actor } = hostSample();
    const reached = vi.fn(FAULTS.error);
    answer(/elsewhere/, reached);
    answer(/info\/refs/, async (context) => context.redirect('/elsewhere/x.git/info/refs?service=git-upload-pack'), 1);
    await send(await actor.pull(1, topic(git)));
    expect([hosted.runs.length, reached.mock.calls]).toEqual([1, []]);
  });

  test.skipIf(process.platform === 'win32')("works under Git 3's defaults", async () => {
    const { git, hosted, actor } = hostSample();
    const opened = await actor.pull(1, topic(git));
    const shim = temporaryDirectory();
    const defaults = 'GIT_DEFAULT_HASH=sha256 GIT_DEFAULT_REF_FORMAT=reftable';
    const script = [
      `#!/bin/sh\nPATH='${process.env.PATH}'`,
      // The stand-in plays GitHub, whose git is its own.
      '[ "$1" = http-backend ] && exec git "$@"',
      `${defaults} exec git -c safe.bareRepository=explicit "$@"`,
    ];
    writeFileSync(join(shim, 'git'), script.join('\n'), { mode: 0o755 });
    vi.stubEnv('PATH', `${shim}:${process.env.PATH}`);
    await send(opened).finally(() => vi.unstubAllEnvs());
    expect(hosted.runs[0].output.title).toMatch(/risk/);
  });

  test('that a crash has damaged is made anew', async () => {
    const { git, hosted, actor } = hostSample();
    await send(await actor.pull(1, topic(git)));
    writeFileSync(join(folder(hosted).git, 'refs/pull/1/head.lock'), '');
    await send(await actor.pull(1, topic(git, RISKY, 'second')));
    rmSync(join(folder(hosted).git, 'HEAD'));
    await send(await actor.pull(1, topic(git, RISKY, 'third')));
    expect(hosted.runs.map(({ output }) => /risk/.test(output.title))).toEqual([true, true, true]);
  });
});
