import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  appendFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { indexDirectory } from '../../src/history/store/directory.ts';
import { indexed, openTestHistory } from '../support/history.ts';
import { TestRepository, temporaryDirectory } from '../support/repository.ts';
import { describeCommit, javaClass, method } from './java.ts';

function editedOften(count) {
  const repo = new TestRepository();
  const ids = Array.from({ length: count }, (_, at) => {
    const methods = [1, 2, 3].map((seed) => method(`m${seed}`, seed, Math.floor((at + seed) / 3)));
    return repo.commit(`Edit ${at}`, { [`C${at % 2}.java`]: javaClass(`C${at % 2}`, ...methods) });
  });
  return { repo, ids };
}

function clone(repo, ...options) {
  const directory = temporaryDirectory();
  repo.git('config', 'uploadpack.allowFilter', 'true');
  repo.git('clone', '--bare', ...options, `file://${repo.directory}`, directory);
  return directory;
}

const { repo, ids } = editedOften(70);
const tip = repo.head;
const expected = await describeCommit(await indexed(repo), tip);

test('workers give the same index as one thread, and progress is reported', async () => {
  const progress = [];
  const history = await indexed(repo, { workers: 2, onProgress: ({ done, total }) => progress.push(done / total) });
  expect(await describeCommit(history, tip)).toEqual(expected);
  expect([progress[0], progress.length, progress.at(-1)]).toEqual([0, 71, 1]);
});

test('a long history is read back from its checkpoints', async () => {
  const long = new TestRepository();
  const first = long.commit('Add', { 'A.java': javaClass('A', method('one', 1)) });
  for (let count = 0; count < 1030; count++) long.commit('Nothing');
  const last = long.commit('Add', { 'B.java': javaClass('B') });
  const cache = temporaryDirectory();
  await indexed(long, { cache });
  const snapshot = await (await openTestHistory(long.directory, { cache })).at(last);
  expect(['A.java', 'B.java'].map((path) => snapshot.file(path).origin(1).commit)).toEqual([first, last]);
});

describe('resuming', () => {
  test('after an abort keeps what was done', async () => {
    const cache = temporaryDirectory();
    const stop = new AbortController();
    const onProgress = ({ done }) => done === 30 && stop.abort();
    const first = await openTestHistory(repo.directory, { cache });
    await expect(first.index([tip], { signal: stop.signal, onProgress })).rejects.toMatchObject({ name: 'AbortError' });
    const second = await openTestHistory(repo.directory, { cache });
    expect(await second.unindexed([tip])).toBe(40);
    expect([await second.index([tip]), await first.index([tip])]).toEqual([40, 0]);
    expect(await describeCommit(first, tip)).toEqual(expected);
  });

  test.each([1, 2])('after closing keeps what was done, and leaves no lock (workers: %i)', async (workers) => {
    const cache = temporaryDirectory();
    const first = await openTestHistory(repo.directory, { cache, workers });
    let closed: Promise<void> | undefined;
    function onProgress({ done }) {
      if (done === 10) closed = first.close();
    }
    await expect(first.index([tip], { onProgress })).rejects.toMatchObject({ name: 'AbortError' });
    await closed;
    expect(existsSync(`${indexDirectory(first.repository, cache)}.lock`)).toBe(false);
    expect(await (await openTestHistory(repo.directory, { cache })).unindexed([tip])).toBe(60);
  });

  test('after a kill drops only what was not committed', async () => {
    const cache = temporaryDirectory();
    const source = (path) => JSON.stringify(new URL(`../../src/${path}`, import.meta.url));
    const script = `
      const { Repository } = await import(${source('git/repository.ts')});
      const { openHistory } = await import(${source('history/history.ts')});
      const [directory, cache, middle, tip] = process.argv.slice(1);
      const history = await openHistory(await Repository.open(directory), { cache });
      await history.index([middle]);
      await history.index([tip], { onProgress: ({ done }) => done === 20 && process.kill(process.pid, 'SIGKILL') });`;
    const args = ['--import=tsx', '--input-type=module', '--eval', script, repo.directory, cache, ids[29], tip];
    const child = spawn(process.execPath, args, { env: { ...process.env, TMPDIR: temporaryDirectory() } });
    expect((await once(child, 'exit'))[1]).toBe('SIGKILL');
    const history = await openTestHistory(repo.directory, { cache });
    const directory = indexDirectory(history.repository, cache);
    appendFileSync(join(directory, history.epoch, 'segments'), '{"torn');
    // Spares waiting for the dead process's lock to expire.
    utimesSync(`${directory}.lock`, 0, 0);
    expect(await history.index([tip])).toBeLessThanOrEqual(40);
    expect(await describeCommit(await openTestHistory(repo.directory, { cache }), tip)).toEqual(expected);
  });
});

describe('two writers', () => {
  test('share the work', async () => {
    const cache = temporaryDirectory();
    const both = await Promise.all([0, 1].map(() => openTestHistory(repo.directory, { cache })));
    const added = await Promise.all([both[0].index([ids[40]]), both[1].index([tip]), both[0].index([tip])]);
    expect(added[0] + added[1] + added[2]).toBe(70);
    for (const history of both) expect(await describeCommit(history, tip)).toEqual(expected);
  });

  test('do no harm when one has lost its lock', async () => {
    const cache = temporaryDirectory();
    const [slow, other] = await Promise.all([0, 1].map(() => openTestHistory(repo.directory, { cache })));
    let usurper: Promise<number> | undefined;
    function onProgress() {
      if (!usurper) rmSync(`${indexDirectory(slow.repository, cache)}.lock`, { recursive: true });
      usurper ??= other.index([ids[5]]);
    }
    await slow.index([tip], { onProgress });
    await usurper;
    expect(await describeCommit(slow, tip)).toEqual(expected);
    expect(await describeCommit(await indexed(repo, { cache }), tip)).toEqual(expected);
  });
});

describe('damage', () => {
  function flipByte(path) {
    const bytes = readFileSync(path);
    bytes[bytes.length >> 1] ^= 1;
    writeFileSync(path, bytes);
  }
  const cases = ['manifest', 'segments', 'frames'].flatMap((file) => [
    [file, 'changed', flipByte],
    [file, 'cut short', (path) => truncateSync(path, 20)],
    [file, 'deleted', (path) => rmSync(path)],
  ]);

  test.each(cases)('to the %s (%s) leads to a rebuild', async (file, _, damage) => {
    const cache = temporaryDirectory();
    const old = await openTestHistory(repo.directory, { cache });
    await old.index([ids[3]]);
    old.derived.write('rows-1', 'old');
    const directory = indexDirectory(old.repository, cache);
    damage(join(directory, file === 'manifest' ? '' : old.epoch, file));
    const history = await openTestHistory(repo.directory, { cache });
    expect(await history.index([ids[3]])).toBe(4);
    expect(history.derived.read('rows-1')).toBeNull();
    expect(readdirSync(directory).sort()).toEqual([history.epoch, 'manifest']);
    expect(await old.index([ids[3]])).toBe(0);
    expect(old.epoch).toBe(history.epoch);
  });

  test('to derived data reads as its absence', async () => {
    const cache = temporaryDirectory();
    const { derived, repository, epoch } = await openTestHistory(repo.directory, { cache });
    derived.write('rows-1', 'some feature rows');
    expect(String(derived.read('rows-1'))).toBe('some feature rows');
    flipByte(join(indexDirectory(repository, cache), epoch, 'derived', 'rows-1'));
    expect(derived.read('rows-1')).toBeNull();
    expect(() => derived.write('../manifest', '')).toThrow('Not a name');
  });

  test('a cache that is not a directory gets a plain error', async () => {
    const cache = join(temporaryDirectory(), 'file');
    writeFileSync(cache, '');
    await expect(openTestHistory(repo.directory, { cache })).rejects.toMatchObject({ code: 'cache-unwritable' });
  });
});

describe('an incomplete clone', () => {
  test('keeps its index while it is shallow, and gets a new one when deepened', async () => {
    const directory = clone(repo, '--depth=3');
    const history = await openTestHistory(directory);
    expect([await history.index([tip]), await history.index([tip])]).toEqual([3, 0]);
    expect(history.missing()).toEqual({ shallow: true, blobs: 0 });
    repo.git('-C', directory, 'fetch', '--unshallow');
    expect(await history.index([tip])).toBe(70);
    expect(history.missing().shallow).toBe(false);
    expect(await describeCommit(history, tip)).toEqual(expected);
  });

  test('keeps its index while a blob is missing, and gets a new one when it arrives', async () => {
    const partial = new TestRepository();
    const big = javaClass('A', method('one', 1), `// ${'x'.repeat(2000)}\n`);
    const first = partial.commit('Add', { 'A.java': big, 'B.java': javaClass('B') });
    const second = partial.commit('Shrink', { 'A.java': javaClass('A', method('one', 1)) });
    const third = partial.commit('Edit', { 'A.java': javaClass('A', method('one', 1, 5)) });
    const directory = clone(partial, '--filter=blob:limit=1k');
    const history = await openTestHistory(directory);
    expect([await history.index([third]), await history.index([third])]).toEqual([3, 0]);
    expect(history.missing()).toEqual({ shallow: false, blobs: 1 });
    expect(history.commits.map((commit) => commit.incomplete)).toEqual([true, true, false]);
    const origins = async () => {
      const file = (await history.at(third)).file('A.java');
      return [3, 4, 5].map((line) => file.origin(line).commit);
    };
    expect(await origins()).toEqual([second, third, second]);
    const file = join(temporaryDirectory(), 'A.java');
    writeFileSync(file, big);
    partial.git('-C', directory, 'hash-object', '-w', file);
    expect(await history.index([third])).toBe(3);
    expect(await origins()).toEqual([first, third, first]);
  });
});

test('a force push whose old commits were pruned leaves the index usable', async () => {
  const { repo: rewritten, ids: old } = editedOften(4);
  const history = await indexed(rewritten);
  const head = rewritten.branch('main', old[1]).commit('Rewrite', { 'C0.java': javaClass('C0') });
  rewritten.git('gc', '--quiet', '--prune=now');
  expect(await history.index([head])).toBe(1);
  expect(history.ancestry(head).commits.map((commit) => commit.id)).toEqual([old[0], old[1], head]);
});
