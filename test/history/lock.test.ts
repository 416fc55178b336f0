import { join } from 'node:path';
import lockfile from 'proper-lockfile';
import { expect, test, vi } from 'vitest';
import { lockIndex } from '../../src/history/store/directory.ts';
import { temporaryDirectory } from '../support/repository.ts';

const directory = join(temporaryDirectory(), 'repository', 'index');
const vanished = Object.assign(new Error('gone'), { code: 'ENOENT', path: `${directory}.lock` });
const { signal } = new AbortController();

test('a lock that vanishes while it is taken is taken again', async () => {
  const lock = vi.spyOn(lockfile, 'lock').mockRejectedValueOnce(vanished);
  await (await lockIndex(directory, signal))();
  expect(lock).toHaveBeenCalledTimes(2);
});

test('a lock that can never be made is a plain error', async () => {
  vi.spyOn(lockfile, 'lock').mockRejectedValue(vanished);
  await expect(lockIndex(directory, signal)).rejects.toMatchObject({ code: 'cache-unwritable' });
});
