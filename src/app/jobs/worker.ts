import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { QueueName } from '../store/queue.ts';
import { attempt, type Pauses } from './attempt.ts';
import type { Services } from './context.ts';

const POLL_MS: Record<QueueName, number> = { checks: 250, background: 2000 };
/** A job spends most of its time waiting for GitHub and git. */
const JOBS_PER_ANALYST = 3;
const TIDY_MS = 60_000;
const HOUSEKEEPING_MS = 5 * 60_000;
/** Orchestrators commonly kill after thirty seconds. */
const GRACE_MS = 20_000;

/** Takes jobs until `stopping`. Checks then get a while to finish, and whatever is left goes back to its queue. */
export async function work(services: Services, stopping: AbortSignal): Promise<void> {
  const pauses: Pauses = new LRUCache({ max: 10_000, ttl: 1000 });

  /** Resolves, once stopped, with the jobs that are still running. */
  async function serve(name: QueueName, slots: number): Promise<Promise<void>[]> {
    const running = new Set<Promise<void>>();
    let alarm = new AbortController();
    function wake(): void {
      alarm.abort();
    }
    services.store.queue.on('added', (queue) => queue === name && running.size < slots && wake());
    stopping.addEventListener('abort', wake);
    while (!stopping.aborted) {
      alarm = new AbortController();
      const job = running.size < slots ? await services.store.queue.take(name) : null;
      if (job) {
        const done = attempt(services, job, pauses, stopping).then(() => {
          running.delete(done);
          wake();
        });
        running.add(done);
      } else await pause(POLL_MS[name], alarm.signal);
    }
    return [...running];
  }

  async function repeat(interval: number, chore: (first: boolean) => Promise<void>): Promise<void> {
    for (let first = true; !stopping.aborted; first = false) {
      await chore(first).catch((err) => services.log.warn({ err }, 'A chore failed'));
      await pause(interval, stopping);
    }
  }

  /** All workers name the same period, so one of them does it. After a start there may be deliveries to catch up on. */
  async function queueHousekeeping(first: boolean): Promise<void> {
    const period = first ? randomUUID() : Math.floor(Date.now() / HOUSEKEEPING_MS);
    await services.store.queue.add(`housekeeping ${period}`, { kind: 'housekeeping' });
  }

  const [checks, background] = await Promise.all([
    serve('checks', services.settings.ANALYSTS * JOBS_PER_ANALYST),
    serve('background', 1),
    repeat(TIDY_MS, () => services.workspace.tidy()),
    repeat(HOUSEKEEPING_MS, queueHousekeeping),
  ]);
  const finished = new AbortController();
  Promise.all(checks).then(() => finished.abort());
  await pause(GRACE_MS, finished.signal);
  await services.workspace.close();
  await Promise.all([...checks, ...background]);
}

function pause(milliseconds: number, signal: AbortSignal): Promise<void> {
  return sleep(milliseconds, undefined, { signal }).catch(() => {});
}
