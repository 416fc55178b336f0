import { existsSync } from 'node:fs';
import { chmod, mkdir, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { PGlite } from '@electric-sql/pglite';
import lockfile from 'proper-lockfile';
import { UserError } from '../../errors.ts';
import { checkRoom, prepareDataDirectory } from '../disk/data-directory.ts';
import type { Database } from './database.ts';
import type { Execute } from './migrations.ts';
import type { SyncedPGlite } from './synced-pglite.ts';

const PGLITE_FOLDER = 'database';
/** A lock that has not been refreshed for this long was left by a process that died. */
const LOCK = { realpath: false, stale: 10_000, update: 1000 };

/** The built-in database, for one process. */
export async function openPglite(dataDirectory: string): Promise<Database> {
  const directory = join(dataDirectory, PGLITE_FOLDER);
  await prepareDataDirectory(dataDirectory);
  const unlock = await lockAlone(directory);
  const { drizzle } = await import('drizzle-orm/pglite');
  let client = await start(directory).catch(async (error) => {
    await unlock();
    throw error;
  });
  let restarting: Promise<void> | undefined;

  async function restart(): Promise<void> {
    await checkRoom(dataDirectory);
    await client.close();
    client = await start(directory);
  }

  /** A full disk crashes Postgres. It is started again once there is room. */
  async function running(): Promise<PGlite> {
    // PGlite answers without leaving the microtask queue, so a run of queries would starve timers and requests.
    await setImmediate();
    if (client.crash) {
      restarting ??= restart().finally(() => {
        restarting = undefined;
      });
      await restarting;
    }
    return client;
  }

  const query: PGlite['query'] = async (...parameters) => (await running()).query(...parameters);

  async function execute(text: string, values?: unknown[]): Promise<{ rows: unknown[] }> {
    if (values?.length) return query(text, values);
    const connection = await running();
    try {
      return (await connection.exec(text)).at(-1) ?? { rows: [] };
    } catch (error) {
      // pg-boss sends its own BEGIN, and there is only this one connection.
      await connection.exec('rollback');
      throw error;
    }
  }

  async function close(): Promise<void> {
    await restarting?.catch(() => {});
    await client.close().finally(unlock);
  }
  // Outside transactions, which the App does not use, Drizzle calls nothing but `query`.
  return { orm: drizzle({ client: { query } as PGlite }), execute: execute as Execute, close };
}

async function start(directory: string): Promise<SyncedPGlite> {
  const [{ PGlite }, { SyncedPGlite, syncFolder, syncTree }] = await Promise.all([
    import('@electric-sql/pglite'),
    import('./synced-pglite.ts'),
  ]);
  if (!existsSync(directory)) {
    // Made aside, so that a crash during these seconds leaves no half-made database.
    const draft = `${directory}.new`;
    await rm(draft, { recursive: true, force: true });
    await mkdir(draft, { mode: 0o700 });
    await (await PGlite.create(draft)).close();
    syncTree(draft);
    await rename(draft, directory);
  }
  // DATA_DIR itself may be the operator's, and open to all.
  await chmod(directory, 0o700);
  // Our lock does this file's job, and Postgres will not start beside one that a power cut left empty.
  await rm(join(directory, 'postmaster.pid'), { force: true });
  syncTree(directory);
  syncFolder(dirname(directory));
  const client = new SyncedPGlite(directory);
  await client.waitReady;
  return client;
}

export function isPgliteInUse(dataDirectory: string): Promise<boolean> {
  return lockfile.check(join(dataDirectory, PGLITE_FOLDER), LOCK);
}

/** PGlite lets a second process open its folder, and the two would corrupt it. */
async function lockAlone(directory: string): Promise<() => Promise<void>> {
  const retries = { retries: LOCK.stale / 500 + 3, factor: 1, minTimeout: 500 };
  try {
    return await lockfile.lock(directory, { ...LOCK, retries });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ELOCKED') throw error;
    const advice = 'Stop the other process, or set DATABASE_URL to run several on one Postgres.';
    throw new UserError('database-in-use', `Another process is using the database in ${directory}.`, advice);
  }
}
