import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderOf } from '../../../src/app/disk/folders.ts';
import { BUCKET, Snapshots } from '../../../src/app/disk/snapshots.ts';
import { temporaryDirectory } from '../../support/repository.ts';
import { startSupabase } from '../support/supabase.ts';

const { url, secretKey, publicKey, client } = await startSupabase();
const snapshots = new Snapshots(url, secretKey);

function newWorker(key, content?: string) {
  const folder = folderOf(temporaryDirectory(), key);
  mkdirSync(content ? join(folder.cache, 'index') : folder.root, { recursive: true });
  if (content) writeFileSync(join(folder.cache, 'index/segment'), content);
  return folder;
}

async function restored(key) {
  const folder = newWorker(key);
  await snapshots.restore(key, folder);
  return existsSync(folder.cache) ? readFileSync(join(folder.cache, 'index/segment'), 'utf8') : null;
}

test('a new worker gets the newest snapshot, and neither another installation nor the public does', async () => {
  const key = { installation: 1, id: 5 };
  await snapshots.save(key, newWorker(key, 'older'));
  await snapshots.save(key, newWorker(key, 'newer'));
  expect([await restored(key), await restored({ ...key, installation: 2 })]).toEqual(['newer', null]);
  expect((await client(secretKey).storage.from(BUCKET).download('1/5.tgz')).error).toBeNull();
  expect((await client(publicKey).storage.from(BUCKET).download('1/5.tgz')).error).not.toBeNull();
});

test('a damaged snapshot leaves no index behind', async () => {
  const key = { installation: 1, id: 6 };
  await client(secretKey).storage.from(BUCKET).upload('1/6.tgz', 'no archive');
  const folder = newWorker(key);
  await expect(snapshots.restore(key, folder)).rejects.toThrow();
  expect(existsSync(folder.cache)).toBe(false);
});

test("an uninstall removes every page of that installation's snapshots, and no others", async () => {
  const bucket = client(secretKey).storage.from(BUCKET);
  for (let id = 1; id <= 102; id++) await bucket.upload(`11/${id}.tgz`, 'x');
  await snapshots.remove(11, null);
  await snapshots.remove(1, [6, 7]);
  const names = async (folder) => (await bucket.list(folder)).data.map(({ name }) => name);
  expect([await names('11/'), await names('1/')]).toEqual([[], [expect.stringMatching(/\b5\.tgz$/)]]);
});

test('a wrong key and a public bucket are refused', async () => {
  await expect(new Snapshots(url, publicKey).prepare()).rejects.toMatchObject({ code: 'storage-unusable' });
  await client(secretKey).storage.updateBucket(BUCKET, { public: true });
  await expect(snapshots.prepare()).rejects.toMatchObject({ code: 'bucket-public' });
});
