import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { folderOf } from '../../../src/app/disk/folders.ts';
import { BUCKET, Snapshots } from '../../../src/app/disk/snapshots.ts';
import { temporaryDirectory } from '../../support/repository.ts';
import { startSupabase } from '../support/supabase.ts';
import { startWorld, topic } from '../support/world.ts';

const { url, secretKey, publicKey, client } = await startSupabase();
const snapshots = new Snapshots(url, secretKey);
const world = await startWorld({ SUPABASE_URL: url, SUPABASE_SECRET_KEY: secretKey });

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

test('an index that Storage refuses for its size is not sent again that day', async () => {
  const key = { installation: 1, id: 8 };
  const folder = newWorker(key, 'large');
  await client(secretKey).storage.updateBucket(BUCKET, { public: false, fileSizeLimit: 1 });
  await expect(snapshots.save(key, folder)).rejects.toThrow(/size/);
  await client(secretKey).storage.updateBucket(BUCKET, { public: false, fileSizeLimit: 1e9 });
  await snapshots.save(key, folder);
  expect(await restored(key)).toBeNull();
});

test('an upload that failed for another reason is tried again, and so is a snapshot that was discarded', async () => {
  const key = { installation: 3, id: 9 };
  const folder = newWorker(key, 'index');
  const { fetch } = globalThis;
  const outage = vi
    .spyOn(globalThis, 'fetch')
    .mockImplementation(async (input, init) =>
      String(input).endsWith('.tgz') ? Response.json({ message: 'Unavailable' }, { status: 503 }) : fetch(input, init),
    );
  await expect(snapshots.save(key, folder)).rejects.toThrow(/Unavailable/);
  outage.mockRestore();
  await snapshots.save(key, folder);
  expect(await restored(key)).toBe('index');
  await snapshots.discard(key, folder);
  expect(await restored(key)).toBeNull();
  await snapshots.save(key, folder);
  expect(await restored(key)).toBe('index');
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

test('a worker with an empty disk scores with history from its first check, and an uninstall empties the bucket', async () => {
  const { git, hosted, actor } = world.hostSample(900);
  for (let step = 0; step < 320; step++) git.commit(`Note ${step}`, { NOTES: `${step}` });
  await world.send(actor.event('installation', { action: 'created' }));
  rmSync(folderOf(world.settings.DATA_DIR, hosted).root, { recursive: true });
  await world.send(await actor.pull(1, topic(git)));
  expect(hosted.runs[0].output.summary).toMatch(/Earlier fixes/);
  await world.send(actor.event('installation', { action: 'deleted' }));
  expect(await restored(hosted)).toBeNull();
});

test('a wrong key and a public bucket are refused', async () => {
  await expect(new Snapshots(url, publicKey).prepare()).rejects.toMatchObject({ code: 'storage-unusable' });
  await client(secretKey).storage.updateBucket(BUCKET, { public: true });
  await expect(snapshots.prepare()).rejects.toMatchObject({ code: 'bucket-public' });
});
