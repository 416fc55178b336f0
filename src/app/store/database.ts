import { existsSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { PgDatabase, PgQueryResultHKT } from 'drizzle-orm/pg-core';
import lockfile from 'proper-lockfile';
import { UserError } from '../../errors.ts';
import { type Logger, redact } from '../log.ts';
import type { Settings } from '../settings.ts';
import { type Execute, migrate } from './migrations.ts';

const CONNECTIONS = 10;
const PGLITE_FOLDER = 'database';
/** A lock that has not been refreshed for this long was left by a process that died. */
const LOCK = { realpath: false, stale: 10_000, update: 1000 };

export type Orm = PgDatabase<PgQueryResultHKT>;

export interface Database {
  orm: Orm;
  execute: Execute;
  close(): Promise<void>;
}

/** Postgres by `DATABASE_URL`, or else PGlite under `DATA_DIR`. Either comes back migrated. */
export async function openDatabase(
  { DATABASE_URL, DATA_DIR }: Pick<Settings, 'DATABASE_URL' | 'DATA_DIR'>,
  log: Logger,
): Promise<Database> {
  const database = DATABASE_URL ? await openPostgres(DATABASE_URL, log) : await openPglite(DATA_DIR);
  try {
    await migrate(database.execute);
    return database;
  } catch (cause) {
    await database.close();
    if (cause instanceof UserError) throw cause;
    const { message, code } = cause as NodeJS.ErrnoException;
    const advice = 'Check DATABASE_URL, and that its user may create schemas.';
    throw new UserError('database-unusable', `Cannot use the database: ${redact(message || String(code))}.`, advice);
  }
}

async function openPostgres(connectionString: string, log: Logger): Promise<Database> {
  const [{ default: pg }, { drizzle }] = await Promise.all([import('pg'), import('drizzle-orm/node-postgres')]);
  const pool = new pg.Pool({
    connectionString,
    application_name: 'foreshock',
    max: CONNECTIONS,
    connectionTimeoutMillis: 5000,
    query_timeout: 60_000,
    keepAlive: true,
  });
  pool.on('error', (err) => log.warn({ err }, 'Lost an idle database connection'));
  return { orm: drizzle(pool), execute: pool.query.bind(pool) as Execute, close: () => pool.end() };
}

async function openPglite(dataDirectory: string): Promise<Database> {
  const directory = join(dataDirectory, PGLITE_FOLDER);
  await mkdir(dataDirectory, { recursive: true, mode: 0o700 });
  const unlock = await lockAlone(directory);
  const [{ PGlite }, { drizzle }] = await Promise.all([import('@electric-sql/pglite'), import('drizzle-orm/pglite')]);
  if (!existsSync(directory)) {
    // Made aside, so that a kill during these seconds leaves no half-made database.
    const draft = `${directory}.new`;
    await rm(draft, { recursive: true, force: true });
    await (await PGlite.create(draft)).close();
    await rename(draft, directory);
  }
  const client = await PGlite.create(directory);

  async function execute(text: string, values?: unknown[]): Promise<{ rows: unknown[] }> {
    if (values?.length) return client.query(text, values);
    try {
      return (await client.exec(text)).at(-1) ?? { rows: [] };
    } catch (error) {
      // pg-boss sends its own BEGIN, and there is only this one connection.
      await client.exec('rollback');
      throw error;
    }
  }
  return { orm: drizzle(client), execute: execute as Execute, close: () => client.close().then(() => unlock()) };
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
