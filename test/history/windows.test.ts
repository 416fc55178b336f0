import { spawn } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest';
import { indexDirectory } from '../../src/history/store/directory.ts';
import { indexed } from '../support/history.ts';
import { TestRepository, temporaryDirectory } from '../support/repository.ts';

// Windows' refusals, as libuv passes them on, over the file system of whatever runs the tests.
const busy = vi.hoisted(() => ({ renames: 0, removals: false }));

vi.mock('node:fs', async (original) => {
  const fs = await original();
  const appending = new Set();
  function refuse(code) {
    throw Object.assign(new Error(code), { code });
  }
  return {
    ...fs,
    openSync(path, flags, mode) {
      const descriptor = fs.openSync(path, flags, mode);
      if (typeof flags === 'string' ? flags.includes('a') : flags & fs.constants.O_APPEND) appending.add(descriptor);
      else appending.delete(descriptor);
      return descriptor;
    },
    ftruncateSync: (descriptor, length) =>
      appending.has(descriptor) ? refuse('EPERM') : fs.ftruncateSync(descriptor, length),
    renameSync: (from, to) => (busy.renames-- > 0 ? refuse('EPERM') : fs.renameSync(from, to)),
    rmSync: (path, options) => (busy.removals ? refuse('ENOTEMPTY') : fs.rmSync(path, options)),
  };
});
vi.mock('node:child_process', { spy: true });

const { platform } = process;
beforeAll(() => void Object.defineProperty(process, 'platform', { value: 'win32' }));
afterAll(() => void Object.defineProperty(process, 'platform', { value: platform }));
afterEach(() => void Object.assign(busy, { renames: 0, removals: false }));

const repo = new TestRepository();
repo.commit('Add', { 'A.java': 'class A {}\n' });

test('an index is built and extended', async () => {
  const cache = temporaryDirectory();
  await indexed(repo, { cache });
  const added = repo.commit('Add B', { 'B.java': 'class B {}\n' });
  expect((await indexed(repo, { cache })).touches(added).files).toMatchObject([{ path: 'B.java' }]);
});

test('a writer waits while another process reads the manifest', async () => {
  busy.renames = 3;
  expect((await indexed(repo)).has(repo.head)).toBe(true);
});

test('an index is rebuilt while another process holds the old one open', async () => {
  const cache = temporaryDirectory();
  const old = await indexed(repo, { cache });
  rmSync(join(indexDirectory(old.repository, cache), 'manifest'));
  const { epoch } = old;
  busy.removals = true;
  expect((await indexed(repo, { cache })).epoch).not.toBe(epoch);
});

test('git is not started from inside the repository, where Windows would look for it first', async () => {
  vi.mocked(spawn).mockClear();
  expect(await (await repo.open()).resolve('main')).toBe(repo.head);
  const folders = vi.mocked(spawn).mock.calls.map(([, , { cwd }]) => cwd);
  expect(folders.length).toBeGreaterThan(0);
  expect(folders).not.toContain(repo.directory);
});
