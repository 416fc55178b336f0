import { collectDefaultMetrics } from 'prom-client';
import { createLog } from './log.ts';
import { loadEnvironment, readSettings, secretWeakness } from './settings.ts';
import { startApp } from './start.ts';

/** Runs the App until SIGTERM or SIGINT. The same signal again ends it at once, which loses nothing either. */
export async function serve(): Promise<void> {
  const settings = readSettings(loadEnvironment());
  const log = createLog(settings.LOG_LEVEL);
  const weakness = secretWeakness(settings);
  if (weakness) log.warn(weakness);
  const signalled = new Promise((resolve) => process.once('SIGTERM', resolve).once('SIGINT', resolve));
  const app = await startApp(settings, log);
  collectDefaultMetrics({ register: app.metrics.registry });
  log.info({ url: app.url, role: settings.ROLE, database: settings.DATABASE_URL ? 'postgres' : 'pglite' }, 'Listening');
  log.info({ signal: await signalled }, 'Shutting down');
  await app.stop();
  log.info('Stopped');
}
