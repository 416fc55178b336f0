import { createHash } from 'node:crypto';
import { EventEmitter } from 'node:events';
import PgBoss from 'pg-boss';
import { Later } from '../later.ts';
import type { Logger } from '../log.ts';
import type { Task } from '../tasks.ts';
import type { Database } from './database.ts';
import { type WithLease, whileRenewing } from './leases.ts';

const SCHEMA = 'foreshock_queue';
/** With delays that double from a second, this outlasts a day's outage. */
const RETRIES = 16;
/** What `installationOf` gives for a stored task. */
const INSTALLATION = `coalesce(data->'repository'->>'installation', data->>'installation', '0')::bigint`;
const TAKE = `with next as (
    select id from ${SCHEMA}.job
    where name = $1 and state < 'active' and start_after <= now() and ${INSTALLATION} <> all($2::bigint[])
    order by array_position($3::bigint[], ${INSTALLATION}) nulls first, created_on, id
    limit 1 for update skip locked)
  update ${SCHEMA}.job set state = 'active', started_on = now(), retry_count = retry_count + (started_on is not null)::int
  from next where name = $1 and job.id = next.id
  returning job.id, data as task, retry_count as failures`;

/** Work that nobody is waiting for has a queue of its own, so that it holds up no check. */
const QUEUES = ['checks', 'background'] as const;
export type QueueName = (typeof QUEUES)[number];

export interface Job {
  id: string;
  queue: QueueName;
  task: Task;
  /** How many earlier attempts failed or were cut short by a crash. */
  failures: number;
}

export interface QueueCount {
  queue: string;
  state: string;
  jobs: number;
}

/** Whose jobs a worker would rather take. */
export interface Preference {
  /** Installations that have their share. */
  skipped: number[];
  /** Those that were served lately, the longest ago first. Any other comes before them. */
  served: number[];
}

/**
 * pg-boss 10 has no heartbeats, no way to put a job off, and no order but that of arrival; and its `work` neither awaits
 * nor catches the write that completes a job. So taking, holding and putting off go to its documented job table.
 */
export class Queue extends EventEmitter<{ added: [QueueName, Task] }> {
  readonly #boss: PgBoss;
  readonly #database: Database;
  readonly #leaseSeconds: number;

  constructor(database: Database, leaseSeconds: number, log: Logger) {
    super();
    this.#database = database;
    this.#leaseSeconds = leaseSeconds;
    this.#boss = new PgBoss({
      db: { executeSql: database.execute },
      schema: SCHEMA,
      schedule: false,
      maintenanceIntervalSeconds: Math.ceil(leaseSeconds / 2),
    });
    this.#boss.on('error', (err) => log.warn({ err }, 'Queue maintenance failed'));
  }

  async start(withLease: WithLease): Promise<void> {
    try {
      // Processes that create partitions at the same moment deadlock.
      await withLease('queue', async () => {
        await this.#boss.start();
        for (const name of QUEUES) await this.#boss.createQueue(name);
      });
    } catch (error) {
      if (!(error instanceof Later)) throw error;
      await this.start(withLease);
    }
  }

  stop(): Promise<void> {
    return this.#boss.stop({ graceful: false });
  }

  /** Stores a task, unless one with the same `identity` is queued or ran in the last twelve hours. Returns the job's id. */
  async add(identity: string, task: Task): Promise<string> {
    const hash = createHash('sha256').update(identity).digest('hex');
    const id = hash.replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, '$1-$2-$3-$4-$5');
    const queue = task.kind === 'index' ? 'background' : 'checks';
    await this.#boss.send(queue, task, {
      id,
      retryLimit: RETRIES,
      retryDelay: 1,
      retryBackoff: true,
      expireInSeconds: this.#leaseSeconds,
    });
    this.emit('added', queue, task);
    return id;
  }

  /** The oldest job of the installation whose turn it is. Null when there is nothing to do. */
  async take(queue: QueueName, { skipped, served }: Preference = { skipped: [], served: [] }): Promise<Job | null> {
    const { rows } = await this.#database.execute<Omit<Job, 'queue'>>(TAKE, [queue, skipped, served]);
    return rows[0] ? { ...rows[0], queue } : null;
  }

  /** Keeps the job ours during `work`. If this process dies, the job returns to its queue within the lease. */
  hold(job: Job, work: () => Promise<void>): Promise<void> {
    return whileRenewing(this.#leaseSeconds, () => this.#updateActive(job, 'started_on = now()'), work);
  }

  async complete(job: Job): Promise<void> {
    await this.#boss.complete(job.queue, job.id);
  }

  async fail(job: Job): Promise<void> {
    await this.#boss.fail(job.queue, job.id);
  }

  /** Without a start time, the next fetch does not count as a retry. */
  async putOff(job: Job, seconds: number): Promise<void> {
    const change = `state = 'retry', started_on = null, start_after = now() + make_interval(secs => $3)`;
    await this.#updateActive(job, change, seconds);
  }

  /** Deletes the jobs, waiting or finished, that name these repositories. Null stands for all of the installation's. */
  async forget(installation: number, repositories: number[] | null): Promise<void> {
    for (const table of ['job', 'archive']) {
      await this.#database.execute(
        `delete from ${SCHEMA}.${table} where data->'repository'->>'installation' = $1
           and ($2::text[] is null or data->'repository'->>'id' = any($2))`,
        [String(installation), repositories?.map(String) ?? null],
      );
    }
  }

  async counts(): Promise<QueueCount[]> {
    const { rows } = await this.#database.execute<QueueCount>(
      `select name as queue, state::text, count(*)::int as jobs from ${SCHEMA}.job group by name, state`,
    );
    return rows;
  }

  #updateActive(job: Job, change: string, ...values: unknown[]): Promise<unknown> {
    const text = `update ${SCHEMA}.job set ${change} where name = $1 and id = $2 and state = 'active'`;
    return this.#database.execute(text, [job.queue, job.id, ...values]);
  }
}
