import { Hono } from 'hono';
import { prepareDataDirectory } from './disk/data-directory.ts';
import type { Snapshots } from './disk/snapshots.ts';
import { GitHub } from './github/access.ts';
import { appClient, clientClass, createReceiver } from './github/client.ts';
import { work } from './jobs/worker.ts';
import type { Logger } from './log.ts';
import { createMetrics, type Metrics } from './metrics.ts';
import type { Settings } from './settings.ts';
import { openStore, type Store } from './store/store.ts';
import { deliveryRoutes } from './web/deliveries.ts';
import { healthRoutes } from './web/health.ts';
import { startServer } from './web/server.ts';
import { Workspace } from './workspace.ts';

export interface App {
  url: string;
  store: Store;
  metrics: Metrics;
  /** Loses nothing that was acknowledged. */
  stop(): Promise<void>;
}

/** Puts together the parts that `ROLE` asks for. */
export async function startApp(settings: Settings, log: Logger): Promise<App> {
  const dataDirectory = settings.ROLE === 'web' ? null : settings.DATA_DIR;
  if (dataDirectory) await prepareDataDirectory(dataDirectory);
  const stopping = new AbortController();
  const metrics = createMetrics();
  const probot = await createReceiver(settings, log);
  const store = await openStore(settings, log);

  const routes = new Hono().route('/', healthRoutes(store, dataDirectory, metrics, stopping.signal));
  if (settings.ROLE !== 'worker') routes.route('/', deliveryRoutes(probot, settings.APP_ID, store, metrics));
  const server = await startServer(routes, settings.HOST, settings.PORT).catch(async (error) => {
    await store.close();
    throw error;
  });

  let working: Promise<void> | undefined;
  if (settings.ROLE !== 'web') {
    const countAnswer = (status: number) => metrics.gitHubRequests.inc({ status });
    const github = new GitHub(
      await appClient(settings, log, countAnswer),
      settings.APP_ID,
      clientClass(settings, countAnswer),
    );
    const snapshots = await openSnapshots(settings);
    // Checks need no snapshots, so Storage being down does not stop the start.
    snapshots?.prepare().catch((err) => log.error({ err }, 'Snapshots cannot be saved'));
    const shared = { settings, github, snapshots, metrics, log };
    const workspace = new Workspace({ ...shared, records: store.records });
    working = work({ ...shared, store, workspace }, stopping.signal);
  }

  async function stop(): Promise<void> {
    stopping.abort();
    await Promise.all([server.close(), working]);
    await store.close();
  }
  return { url: server.url, store, metrics, stop };
}

/** Null unless Supabase Storage is configured. */
export async function openSnapshots({ SUPABASE_URL, SUPABASE_SECRET_KEY }: Settings): Promise<Snapshots | null> {
  if (!SUPABASE_URL || !SUPABASE_SECRET_KEY) return null;
  const { Snapshots } = await import('./disk/snapshots.ts');
  return new Snapshots(SUPABASE_URL, SUPABASE_SECRET_KEY);
}
