import fs from 'node:fs';
import { statfs } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createLog } from '../../../src/app/log.ts';
import { createMetrics } from '../../../src/app/metrics.ts';
import { openStore } from '../../../src/app/store/store.ts';
import { healthRoutes } from '../../../src/app/web/health.ts';
import { temporaryDirectory } from '../../support/repository.ts';
import { dataDirectoryWithPglite } from '../support/database.ts';
import { followSyncs } from '../support/synced-disk.ts';

vi.mock('node:fs/promises', async (original) => {
  const real = await original();
  return { ...real, statfs: vi.fn(real.statfs) };
});

const TASK = { kind: 'housekeeping' } as const;
const isWindows = process.platform === 'win32';

async function open(DATA_DIR: string) {
  const store = await openStore({ DATA_DIR, LEASE_SECONDS: 60 }, createLog('silent'));
  onTestFinished(() => store.close());
  return store;
}

test.skipIf(isWindows)('a power cut loses no job that was stored, and the database starts unaided', async () => {
  const [before, after] = [await dataDirectoryWithPglite(), temporaryDirectory()];
  const cutPower = followSyncs(before);
  const { database, queue } = await open(before);
  await queue.add('before a checkpoint', TASK);
  await database.execute('checkpoint');
  await queue.add('only in the log', TASK);
  cutPower(after);
  vi.restoreAllMocks();
  fs.writeFileSync(join(after, 'database/postmaster.pid'), '');
  // The restart takes longer than a lock lasts.
  fs.rmSync(join(after, 'database.lock'), { recursive: true, force: true });
  expect(await (await open(after)).queue.counts()).toEqual([{ queue: 'checks', state: 'created', jobs: 2 }]);
});

test('a full disk fails /readyz and refuses jobs, and the database comes back by itself once there is room', async () => {
  const directory = await dataDirectoryWithPglite();
  fs.chmodSync(join(directory, 'database'), 0o755);
  const store = await open(directory);
  if (!isWindows) expect(fs.statSync(join(directory, 'database')).mode & 0o777).toBe(0o700);
  const routes = healthRoutes(store, directory, createMetrics(), new AbortController().signal);
  const readiness = async () => (await routes.request('/readyz')).status;
  await store.queue.add('first', TASK);
  expect(await readiness()).toBe(200);

  vi.mocked(statfs).mockResolvedValue({ bavail: 0, bsize: 4096 });
  expect(await readiness()).toBe(503);
  const writes = vi.spyOn(fs, 'writeSync').mockImplementation(() => {
    throw Object.assign(new Error('full'), { code: 'ENOSPC' });
  });
  await expect(store.queue.add('second', TASK)).rejects.toThrow(/No space/);
  await expect(store.queue.add('second', TASK)).rejects.toMatchObject({ code: 'disk-full' });

  writes.mockRestore();
  vi.mocked(statfs).mockReset();
  await store.queue.add('second', TASK);
  expect([await readiness(), await store.queue.counts()]).toMatchObject([200, [{ jobs: 2 }]]);
  await store.database.execute('set default_transaction_read_only = on');
  expect(await readiness()).toBe(503);
});

test('a run of queries lets timers and requests through', async () => {
  const { queue } = await open(await dataDirectoryWithPglite());
  const other = vi.fn();
  setImmediate(other);
  for (let count = 0; count < 3; count++) await queue.take('checks');
  expect(other).toHaveBeenCalled();
});
