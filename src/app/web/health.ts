import { Hono } from 'hono';
import type { Metrics } from '../metrics.ts';
import type { Store } from '../store/store.ts';

/** `/healthz` says that the process lives, `/readyz` that it can store work. */
export function healthRoutes({ database, queue }: Store, metrics: Metrics, stopping: AbortSignal): Hono {
  return new Hono()
    .get('/healthz', (context) => context.text('ok\n'))
    .get('/readyz', (context) => {
      if (stopping.aborted) return context.text('Shutting down.\n', 503);
      return database.execute('select 1').then(
        () => context.text('ok\n'),
        () => context.text('The database does not answer.\n', 503),
      );
    })
    .get('/metrics', async (context) => {
      const counts = await queue.counts().catch(() => []);
      metrics.queued.reset();
      for (const { jobs, ...labels } of counts) metrics.queued.set(labels, jobs);
      return context.text(await metrics.registry.metrics(), 200, { 'content-type': metrics.registry.contentType });
    });
}
