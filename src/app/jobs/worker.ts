import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { Job, QueueName } from '../store/queue.ts';
import type { Task } from '../tasks.ts';
import { Turns } from '../turns.ts';
import { attempt, type Pauses } from './attempt.ts';
import type { Services } from './context.ts';

const MIN_POLL_MS = 250;
/** A job that this process stores wakes it at once. Polls find retries, and what other processes stored. */
const MAX_POLL_MS: Record<QueueName, number> = { checks: 2000, background: 30_000 };
/** A job spends most of its time waiting for GitHub and git. */
const JOBS_PER_ANALYST = 3;
const TIDY_MS = 60_000;
const HOUSEKEEPING_MS = 5 * 60_000;
/** Orchestrators commonly kill after thirty seconds. */
const GRACE_MS = 20_000;

/** Takes jobs until `stopping`. Checks then get a while to finish, and whatever is left goes back to its queue. */
export async function work(services: Services, stopping: AbortSignal): Promise<void> {
  const pauses: Pauses = new LRUCache({ max: 10_000, ttl: 1000 });

  /** While the database is away there is nothing to do. `/readyz` reports that. */
  function take(name: QueueName, turns: Turns): Promise<Job | null> {
    return services.store.queue.take(name, turns).catch((err) => {
      services.log.debug({ err }, 'No job could be taken');
      return null;
    });
  }

  /** Resolves, once stopped, with the jobs that are still running. */
  async function serve(name: QueueName, turns: Turns): Promise<Promise<void>[]> {
    const running = new Set<Promise<void>>();
    let alarm = new AbortController();
    let busyAt = performance.now();
    function wake(): void {
      busyAt = performance.now();
      alarm.abort();
    }
    services.store.queue.on('added', (queue, task) => queue === name && turns.admits(installationOf(task)) && wake());
    stopping.addEventListener('abort', wake);
    while (!stopping.aborted) {
      alarm = new AbortController();
      const job = turns.hasRoom ? await take(name, turns) : null;
      if (job) {
        const end = turns.begin(installationOf(job.task));
        const done = attempt(services, job, pauses, stopping).then(() => {
          running.delete(done);
          end();
          wake();
        });
        running.add(done);
      } else await pause(pollInterval(name, performance.now() - busyAt), alarm.signal);
    }
    return [...running];
  }

  async function repeat(interval: number, chore: (first: boolean) => Promise<void>): Promise<void> {
    for (let first = true; !stopping.aborted; first = false) {
      await chore(first).catch((err) => services.log.warn({ err }, 'A chore failed'));
      await pause(interval, stopping);
    }
  }

  async function tidy(first: boolean): Promise<void> {
    if (first) await services.workspace.dropAllStaleRecords();
    await services.workspace.tidy();
  }

  /** All workers name the same period, so one of them does it. After a start there may be deliveries to catch up on. */
  async function queueHousekeeping(first: boolean): Promise<void> {
    const period = first ? randomUUID() : Math.floor(Date.now() / HOUSEKEEPING_MS);
    await services.store.queue.add(`housekeeping ${period}`, { kind: 'housekeeping' });
  }

  const [checks, background] = await Promise.all([
    serve('checks', Turns.elastic(services.settings.ANALYSTS * JOBS_PER_ANALYST)),
    serve('background', new Turns(1)),
    repeat(TIDY_MS, tidy),
    repeat(HOUSEKEEPING_MS, queueHousekeeping),
  ]);
  const finished = new AbortController();
  Promise.all(checks).then(() => finished.abort());
  await pause(GRACE_MS, finished.signal);
  await services.workspace.close();
  await Promise.all([...checks, ...background]);
}

/** A hosted database bills for each answer, so the longer nothing has happened, the less often it is asked. */
export function pollInterval(queue: QueueName, idleMs: number): number {
  return Math.min(Math.max(idleMs / 2, MIN_POLL_MS), MAX_POLL_MS[queue]);
}

/** The App's own chores count as installation 0. */
function installationOf(task: Task): number {
  if ('repository' in task) return task.repository.installation;
  return 'installation' in task ? task.installation : 0;
}

function pause(milliseconds: number, signal: AbortSignal): Promise<void> {
  return sleep(milliseconds, undefined, { signal }).catch(() => {});
}
