import { BlockList, isIP } from 'node:net';
import type { PgDatabase, PgQueryResultHKT } from 'drizzle-orm/pg-core';
import { UserError } from '../../errors.ts';
import { type Logger, redact } from '../log.ts';
import type { Settings } from '../settings.ts';
import { type Execute, migrate } from './migrations.ts';
import { openPglite } from './pglite.ts';

const LOOPBACK = new BlockList();
LOOPBACK.addSubnet('127.0.0.0', 8);
LOOPBACK.addAddress('::1', 'ipv6');

export type DatabaseSettings = Pick<Settings, 'DATABASE_URL' | 'DATABASE_CONNECTIONS' | 'DATA_DIR'>;

export type Orm = PgDatabase<PgQueryResultHKT>;

export interface Database {
  orm: Orm;
  execute: Execute;
  close(): Promise<void>;
}

/** Postgres by `DATABASE_URL`, or else PGlite under `DATA_DIR`. It comes back migrated, unless `first` does something else. */
export async function openDatabase(
  { DATABASE_URL, DATABASE_CONNECTIONS, DATA_DIR }: DatabaseSettings,
  log: Logger,
  first: (execute: Execute) => Promise<void> = migrate,
): Promise<Database> {
  const database = DATABASE_URL
    ? await openPostgres(DATABASE_URL, DATABASE_CONNECTIONS, log).catch(refuse)
    : await openPglite(DATA_DIR);
  try {
    await first(database.execute);
    return database;
  } catch (cause) {
    await database.close();
    return refuse(cause);
  }
}

function refuse(cause: unknown): never {
  if (cause instanceof UserError) throw cause;
  const { message, code = '' } = cause as NodeJS.ErrnoException;
  const advice = adviceFor(code, message);
  throw new UserError('database-unusable', `Cannot use the database: ${redact(message || code)}.`, advice);
}

function adviceFor(code: string, message: string): string {
  if (code === 'ERR_INVALID_URL') return "Percent-encode any # / ? or @ in DATABASE_URL's password.";
  // Unlike psql, pg checks the certificate under sslmode=require, and Supabase and RDS sign their own.
  if (/CERT|SIGNATURE/.test(code)) {
    return "End DATABASE_URL with ?sslmode=verify-full&sslrootcert=FILE, naming your provider's root certificate.";
  }
  if (/does not support SSL/.test(message)) {
    return 'Turn on TLS in Postgres or, on a network that you trust, end DATABASE_URL with ?sslmode=disable.';
  }
  if (/max.?client|too many|connection slots/i.test(message)) return 'Lower DATABASE_CONNECTIONS, or allow more.';
  return 'Check DATABASE_URL, and that its user may create schemas.';
}

async function openPostgres(connectionString: string, max: number, log: Logger): Promise<Database> {
  const [{ default: pg }, { drizzle }] = await Promise.all([import('pg'), import('drizzle-orm/node-postgres')]);
  // This client never connects. It says where pg would, given `?host=` and PGHOST.
  const { host } = new pg.Client({ connectionString });
  const waived = isLocal(host) || ['disable', 'no-verify'].includes(process.env.PGSSLMODE ?? '');
  const pool = new pg.Pool({
    connectionString,
    // Only a default: pg lets the address's own `sslmode` win.
    ...(!waived && { ssl: true }),
    application_name: 'foreshock',
    max,
    connectionTimeoutMillis: 5000,
    query_timeout: 60_000,
    keepAlive: true,
  });
  pool.on('error', (err) => log.warn({ err }, 'Lost an idle database connection'));
  return { orm: drizzle(pool), execute: pool.query.bind(pool) as Execute, close: () => pool.end() };
}

/** Loopback, or the folder of a socket. */
function isLocal(host: string): boolean {
  if (isIP(host)) return LOOPBACK.check(host, isIP(host) === 6 ? 'ipv6' : 'ipv4');
  return host.startsWith('/') || host.toLowerCase() === 'localhost';
}
