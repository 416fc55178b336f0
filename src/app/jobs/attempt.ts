import type { LRUCache } from 'lru-cache';
import { isReadOnly, isRefusal, rateLimitSeconds } from '../github/failures.ts';
import { Later } from '../later.ts';
import type { Job } from '../store/queue.ts';
import { logged } from '../tasks.ts';
import type { Services } from './context.ts';
import { runTask } from './run-task.ts';

/** GitHub answers 404 for a moment about things that are new. After this many, the issue or commit is really gone. */
const MISSING_FAILURES = 4;

/** The installations that GitHub has told to wait, each until its entry expires. */
export type Pauses = LRUCache<number, true>;

/** Runs a job once and settles it with the queue. Never rejects: an unsettled job returns when its lease ends. */
export async function attempt(services: Services, job: Job, pauses: Pauses, stopping: AbortSignal): Promise<void> {
  const { task, failures, id } = job;
  const { queue } = services.store;
  const repository = 'repository' in task ? task.repository : undefined;
  const log = services.log.child({ job: id, kind: task.kind, ...(repository && logged(repository)) });
  const stop = services.metrics.jobs.startTimer({ kind: task.kind });

  async function run(): Promise<[outcome: string, settle: () => Promise<void>]> {
    try {
      const pause = repository ? pauses.getRemainingTTL(repository.installation) : 0;
      if (pause > 0) throw new Later(pause / 1000, 'The installation is rate limited');
      await queue.hold(job, () => runTask({ ...services, log, jobId: id, failures, stopping }, task));
      return ['done', () => queue.complete(job)];
    } catch (err) {
      const limited = rateLimitSeconds(err);
      if (limited && repository) pauses.set(repository.installation, true, { ttl: limited * 1000 });
      const wait = limited ?? (err instanceof Later ? err.seconds : stopping.aborted ? 0 : null);
      if (wait !== null) return [limited ? 'rate-limited' : 'put-off', () => queue.putOff(job, wait)];
      log.warn({ err, failures }, 'Job failed');
      // A check is worth waiting for a permission to be granted. An answer to a question of yesterday is not.
      const refused = isRefusal(err, 404, 410, 422) || (task.kind === 'command' && isRefusal(err, 403));
      if (isReadOnly(err) || (refused && failures >= MISSING_FAILURES)) return ['dropped', () => queue.complete(job)];
      return ['failed', () => queue.fail(job)];
    }
  }

  const [outcome, settle] = await run();
  log[outcome === 'put-off' ? 'debug' : 'info']({ outcome, ms: Math.round(stop({ outcome }) * 1000) }, 'Job ended');
  await settle().catch((err) => log.warn({ err }, 'The end of a job was not stored'));
}
