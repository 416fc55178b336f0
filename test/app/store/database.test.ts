import { readFileSync } from 'node:fs';
import pg from 'pg';
import { afterEach, expect, test, vi } from 'vitest';
import { parse } from 'yaml';
import { createLog } from '../../../src/app/log.ts';
import { settingsSchema } from '../../../src/app/settings.ts';
import { openDatabase } from '../../../src/app/store/database.ts';
import { packagePath } from '../../../src/package-path.ts';

afterEach(() => vi.restoreAllMocks() && vi.unstubAllEnvs());

/** How pg would connect. Nothing is connected to. */
async function connection(DATABASE_URL: string, failure = 'stop') {
  const query = vi.spyOn(pg.Pool.prototype, 'query').mockRejectedValue(new Error(failure));
  const DATABASE_CONNECTIONS = settingsSchema.shape.DATABASE_CONNECTIONS?.parse(undefined);
  const error = await openDatabase({ DATABASE_URL, DATABASE_CONNECTIONS }, createLog('silent')).catch((error) => error);
  const { options } = query.mock.contexts.at(-1);
  const { ssl } = new pg.Client(options);
  const security = ssl ? (ssl.rejectUnauthorized === false ? 'unverified' : 'verified') : 'plain';
  return { security, max: options.max, error };
}

const compose = parse(readFileSync(packagePath('compose.yml'), 'utf8'), { merge: true });

test.each([
  ['postgres://me@db.example/x', 'verified'],
  ['postgres://me@192.0.2.7:6543/x?application_name=a', 'verified'],
  ['postgres://me@[2001:db8::1]/x', 'verified'],
  ['postgres://me@127.0.0.1.example/x', 'verified'],
  ['postgres://me@localhost/x?host=db.example', 'verified'],
  ['postgres://me@localhost/x?sslmode=verify-full', 'verified'],
  ['postgres://me@db.example/x?sslmode=no-verify', 'unverified'],
  ['postgres://me@db.example/x?sslmode=disable', 'plain'],
  ['postgres://me@LocalHost/x', 'plain'],
  ['postgres://me@127.0.0.2/x', 'plain'],
  ['postgres://me@[::1]/x', 'plain'],
  ['postgres://me@%2Frun%2Fpostgresql/x', 'plain'],
  ['postgres:///x?host=/run/postgresql', 'plain'],
  ['socket:/run/postgresql?db=x', 'plain'],
  [compose.services.web.environment.DATABASE_URL.replace(/\$\{.*\}/, 'word'), 'plain'],
])('%s is reached %s', async (url, security) => {
  expect(await connection(url)).toMatchObject({ security });
});

test('PGHOST and PGSSLMODE count as part of the address', async () => {
  vi.stubEnv('PGHOST', 'db.example');
  expect((await connection('postgres:///x')).security).toBe('verified');
  vi.stubEnv('PGSSLMODE', 'disable');
  expect((await connection('postgres:///x')).security).toBe('plain');
});

test("a server without TLS is refused with the way out, and three processes fit Supabase's pooler", async () => {
  const { error, max } = await connection('postgres://db.example/x', 'The server does not support SSL connections');
  expect(error.advice).toContain('sslmode=disable');
  expect(3 * max).toBeLessThan(15);
});
