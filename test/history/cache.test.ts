import { chmodSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { indexed } from '../support/history.ts';
import { TestRepository, temporaryDirectory } from '../support/repository.ts';

const repo = new TestRepository();
repo.commit('Add', { 'A.java': 'class A {}\n' });

function isPrivate(path: string) {
  return (statSync(path).mode & 0o077) === 0;
}

function openFolder(...parts: string[]) {
  const path = join(...parts);
  mkdirSync(path);
  chmodSync(path, 0o755);
  return path;
}

describe.skipIf(process.platform === 'win32')('only its owner can read', () => {
  test('a new cache', async () => {
    const cache = join(temporaryDirectory(), 'cache');
    (await indexed(repo, { cache })).derived.write('titles', 'Private');
    const paths = [cache, ...readdirSync(cache, { recursive: true }).map((path) => join(cache, path))];
    expect(paths.length).toBeGreaterThan(5);
    expect(paths.filter((path) => !isPrivate(path))).toEqual([]);
  });

  test("a cache that was left open, with other repositories' indexes", async () => {
    const cache = openFolder(temporaryDirectory(), 'cache');
    const other = openFolder(cache, 'acme-pool-0123456789ab');
    openFolder(other, 'index-2.2');
    await indexed(repo, { cache });
    expect([cache, other].map(isPrivate)).toEqual([true, true]);
  });

  test('an index in a folder that has other uses, which is left as it is', async () => {
    const cache = openFolder(temporaryDirectory(), 'shared');
    const foreign = openFolder(cache, 'build-0123456789ab');
    writeFileSync(join(cache, 'notes.txt'), '');
    await indexed(repo, { cache });
    const own = readdirSync(cache).find((name) => name.includes('foreshock-test'))!;
    expect([cache, foreign, join(cache, own)].map(isPrivate)).toEqual([false, false, true]);
  });
});

test.runIf(process.platform === 'linux')('a cache under /proc is refused', async () => {
  await expect(indexed(repo, { cache: '/proc/foreshock' })).rejects.toMatchObject({ code: 'cache-unwritable' });
});
