import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { timeout } from 'hono/timeout';
import type { Probot } from 'probot';
import type { Metrics } from '../metrics.ts';
import type { Store } from '../store/store.ts';
import type { Task } from '../tasks.ts';
import { listen } from './events.ts';

export const WEBHOOK_PATH = '/api/github/webhooks';
/** GitHub sends nothing larger. */
const MAX_BYTES = 25 * 1024 * 1024;
/** GitHub waits ten seconds. */
const DEADLINE_MS = 8000;

type Event = Parameters<Probot['webhooks']['verifyAndReceive']>[0];

/**
 * Success means that the task is stored. Probot's own middleware would not do: it reads bodies of any size, and after
 * nine seconds it answers 202 whatever becomes of the handler, so that the delivery is never sent again.
 */
export function deliveryRoutes(probot: Probot, appId: number, { queue, records }: Store, metrics: Metrics): Hono {
  async function save(delivery: string, task: Task): Promise<void> {
    const job = await queue.add(delivery, task);
    probot.log.info({ delivery, job, kind: task.kind }, 'Delivery stored');
    // Only now: nothing may be superseded by a task that was not stored.
    if (task.kind === 'check' && task.subject.type === 'pull' && task.subject.updatedAt) {
      await records.notePull(task.repository, task.subject.number, task.subject.updatedAt);
    }
  }
  listen(probot, appId, save);

  const limitBody = bodyLimit({ maxSize: MAX_BYTES });
  return new Hono().post(
    WEBHOOK_PATH,
    async (context, next) => {
      const stop = metrics.deliveries.startTimer();
      await next();
      stop({ status: context.res.status });
    },
    timeout(DEADLINE_MS),
    // The middleware makes a web stream of every body, which costs more than checking the signature does.
    (context, next) => (Number(context.req.header('content-length')) <= MAX_BYTES ? next() : limitBody(context, next)),
    async (context) => {
      const {
        'x-github-delivery': id,
        'x-github-event': name,
        'x-hub-signature-256': signature,
      } = context.req.header();
      if (!id || !name || !signature) return context.text('This is not a signed delivery from GitHub.\n', 400);
      const payload = await context.req.text();
      try {
        await probot.webhooks.verifyAndReceive({ id, name, payload, signature } as Event);
        return context.text('ok\n');
      } catch (error) {
        // Probot has logged it.
        return (error as AggregateError).errors?.[0]?.status === 400
          ? context.text('The signature does not match WEBHOOK_SECRET, or the body is not JSON.\n', 400)
          : context.text('The delivery was not stored.\n', 503);
      }
    },
  );
}
