import { Hono } from 'hono';
import { checkRoom } from '../disk/data-directory.ts';
import type { Metrics } from '../metrics.ts';
import type { Store } from '../store/store.ts';

/** `/healthz` says that the process lives, `/readyz` that it can store work. A web process has no `dataDirectory`. */
export function healthRoutes(
  { queue, records }: Store,
  dataDirectory: string | null,
  metrics: Metrics,
  stopping: AbortSignal,
): Hono {
  async function problem(): Promise<string | null> {
    if (stopping.aborted) return 'Shutting down.';
    if (dataDirectory && (await fails(checkRoom(dataDirectory)))) return 'The disk is full or cannot be written.';
    // A write, since a database that is full or read-only still answers a read.
    return (await fails(records.noteDone('readiness', new Date()))) ? 'The database does not take writes.' : null;
  }

  return new Hono()
    .get('/healthz', (context) => context.text('ok\n'))
    .get('/readyz', async (context) => {
      const found = await problem();
      return context.text(`${found ?? 'ok'}\n`, found ? 503 : 200);
    })
    .get('/metrics', async (context) => {
      const counts = await queue.counts().catch(() => []);
      metrics.queued.reset();
      for (const { jobs, ...labels } of counts) metrics.queued.set(labels, jobs);
      return context.text(await metrics.registry.metrics(), 200, { 'content-type': metrics.registry.contentType });
    });
}

function fails(trial: Promise<void>): Promise<boolean> {
  return trial.then(
    () => false,
    () => true,
  );
}
