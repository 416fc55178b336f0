import { collectDefaultMetrics } from 'prom-client';
import { createLog } from './log.ts';
import { loadEnvironment, readSettings } from './settings.ts';
import { startApp } from './start.ts';
import { unusedCredentials } from './tracker-access.ts';

/** Windows has no SIGTERM: its service managers send Ctrl+C or Ctrl+Break. */
const STOP_SIGNALS = ['SIGTERM', 'SIGINT', 'SIGBREAK'];

/** Runs the App until a signal stops it. The same signal again ends it at once, which loses nothing either. */
export async function serve(): Promise<void> {
  const settings = readSettings(loadEnvironment());
  const log = createLog(settings.LOG_LEVEL);
  const unused = unusedCredentials(settings.trackerVariables);
  if (unused) log.warn(unused);
  // All that the App and its git processes write is from private repositories.
  process.umask(0o077);
  const signalled = new Promise((resolve) => {
    for (const signal of STOP_SIGNALS) process.once(signal, resolve);
  });
  const app = await startApp(settings, log);
  collectDefaultMetrics({ register: app.metrics.registry });
  log.info({ url: app.url, role: settings.ROLE, database: settings.DATABASE_URL ? 'postgres' : 'pglite' }, 'Listening');
  log.info({ signal: await signalled }, 'Shutting down');
  await app.stop();
  log.info('Stopped');
}
