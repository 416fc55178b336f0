import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startServer } from '../../src/app/web/server.ts';

/** The folder with `initdb` and `postgres`. What needs a real server is skipped without it. */
export const POSTGRES_BIN: string | undefined = process.env.POSTGRES_BIN;
/** Postgres refuses to run as root. */
const NOBODY = 65_534;

export interface Postgres {
  url: string;
  /** As after a crash: connections break, and the log is replayed. */
  restart(): Promise<void>;
  stop(): Promise<void>;
}

/** A cluster of its own in a temporary folder, on loopback. */
export async function startPostgres(): Promise<Postgres> {
  if (!POSTGRES_BIN)
    throw new Error('Set POSTGRES_BIN to the folder that holds initdb, as `pg_config --bindir` prints.');
  const cwd = mkdtempSync(join(tmpdir(), 'foreshock-postgres-'));
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  if (user) chownSync(cwd, user.uid, user.gid);
  const options = { cwd, ...user, env: { LC_ALL: 'C' } };
  execFileSync(
    join(POSTGRES_BIN, 'initdb'),
    ['-D', 'data', '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '-N'],
    options,
  );
  const port = await freePort();
  let server: ChildProcess;

  function start(): Promise<void> {
    server = spawn(join(POSTGRES_BIN!, 'postgres'), ['-D', 'data', '-h', '127.0.0.1', '-p', port, '-k', ''], options);
    let log = '';
    return new Promise((resolve, reject) => {
      server.on('exit', () => reject(new Error(`Postgres ended: ${log}`)));
      server.stderr!.on('data', (chunk) => {
        log = log.slice(-2000) + chunk;
        if (log.includes('ready to accept connections')) resolve();
      });
    });
  }
  async function halt(): Promise<void> {
    if (server.kill('SIGQUIT')) await once(server, 'exit');
  }

  await start();
  return {
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    restart: () => halt().then(start),
    stop: () => halt().then(() => rmSync(cwd, { recursive: true, force: true })),
  };
}

export async function freePort(): Promise<string> {
  const probe = await startServer({ fetch: () => new Response() }, '127.0.0.1', 0);
  await probe.close();
  return new URL(probe.url).port;
}
