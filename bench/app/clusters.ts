// The two deployments that the chaos run strikes.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { LoopDisk } from './loop-disk.ts';
import { startPostgres } from './postgres.ts';
import type { ServerProcess } from './server-process.ts';

const WORKERS = 3;
/** Into a batch of deliveries, so that some were acknowledged a moment before and others are in flight. */
const CUT_AFTER_MS = 80;

export interface Cluster {
  web: ServerProcess;
  /** Resolves when `web` answers. */
  up(): Promise<void>;
  /** Kills a process that does jobs, and starts another. */
  kill(turn: number): Promise<void>;
  /** Crashes the database. */
  restart(): Promise<void>;
  stop(): Promise<void>;
}

type Start = (settings: Record<string, string>, detached?: boolean) => Promise<ServerProcess>;

/** One web process, three workers with a disk each, and Postgres. */
export async function onPostgres(scratch: string, start: Start): Promise<Cluster> {
  const { url: DATABASE_URL, restart, stop } = await startPostgres();
  const startWorker = (slot: number) =>
    start({ ROLE: 'worker', DATA_DIR: join(scratch, `worker-${slot}`), DATABASE_URL });
  try {
    const web = await start({ ROLE: 'web', DATABASE_URL });
    const workers = await Promise.all(Array.from({ length: WORKERS }, (_, slot) => startWorker(slot)));
    async function kill(turn: number): Promise<void> {
      const slot = turn % WORKERS;
      await workers[slot]!.kill();
      workers[slot] = await startWorker(slot);
    }
    return { web, async up() {}, kill, restart, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

/** One process, with its database, clones and indexes on a disk whose power can be cut. */
export async function onPglite(scratch: string, start: Start): Promise<Cluster> {
  const folder = join(scratch, 'disk');
  const disk = new LoopDisk(folder);
  const startServer = () => start({ DATA_DIR: join(folder, 'data') }, true);
  let up = Promise.resolve();

  function replace(meanwhile?: () => void): Promise<void> {
    up = sleep(CUT_AFTER_MS).then(async () => {
      await cluster.web.killAll();
      meanwhile?.();
      cluster.web = await startServer();
    });
    return up;
  }

  const cluster: Cluster = {
    web: await startServer().catch((error) => {
      disk.unmount();
      throw error;
    }),
    up: () => up,
    kill: () => replace(),
    restart: () => replace(() => disk.cutPower()),
    stop: async () => disk.unmount(),
  };
  return cluster;
}
