import { existsSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { Folders, folderOf } from '../../../src/app/disk/folders.ts';
import { temporaryDirectory } from '../../support/repository.ts';

/** Three repositories of 1,000 bytes, the first used longest ago. */
async function filled() {
  const [data, onRemove] = [temporaryDirectory(), vi.fn()];
  const folders = new Folders(data, onRemove);
  const keys = [1, 2, 3].map((id) => ({ installation: 7, id }));
  for (const key of keys) {
    await folders.use(key, async ({ root }) => writeFileSync(join(root, 'pack'), Buffer.alloc(1000)));
    utimesSync(folderOf(data, key).root, key.id, key.id);
  }
  return {
    folders,
    keys,
    onRemove,
    left: () => keys.filter((key) => existsSync(folderOf(data, key).root)).map(({ id }) => id),
  };
}

test('evicts the least recently used until the rest fit', async () => {
  const { folders, keys, left } = await filled();
  expect(await folders.evict(3000)).toBe(3000);
  await folders.use(keys[0], async () => {});
  expect([await folders.evict(2500), left()]).toEqual([2000, [1, 3]]);
});

test('never evicts a folder in use', async () => {
  const { folders, keys, left } = await filled();
  await folders.use(keys[0], () => folders.evict(0));
  expect(left()).toEqual([1]);
});

test('sweeps away what another worker has forgotten, and says so', async () => {
  const { folders, keys, left, onRemove } = await filled();
  await folders.sweep(async () => [keys[1], { installation: 8, id: 1 }]);
  expect([left(), onRemove.mock.calls.length]).toEqual([[2], 2]);
});
