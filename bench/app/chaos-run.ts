import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { StandIn } from '../../src/app/demo/stand-in/stand-in.ts';
import type { HostedRepository } from '../../src/app/demo/stand-in/types.ts';
import { seededRandom } from '../../src/learning/random.ts';
import { type Cluster, onPglite, onPostgres } from './clusters.ts';
import { FAULTS } from './faults.ts';
import { ServerProcess } from './server-process.ts';
import { type Delivery, makeTraffic } from './traffic.ts';

const RESEND_MS = 500;
const BATCH = 10;
/** Far more jobs than the workers have slots. */
const BACKLOG = 100;

export interface ChaosOptions {
  cli: string[];
  /** Postgres by default. */
  database?: 'pglite';
  deliveries: number;
  repositories: number;
  /** Both are spread evenly over the sending. A restart crashes Postgres, or cuts PGlite's power. */
  kills: number;
  restarts: number;
  /** The share of API and git requests that get a bad answer. */
  faultShare: number;
  seed: number;
  /** The run fails after this long. */
  limitSeconds: number;
}

/** A deployment under every failure at once. */
export async function runChaos(options: ChaosOptions) {
  const limit = AbortSignal.timeout(options.limitSeconds * 1000);
  const random = seededRandom(options.seed);
  const scratch = await mkdtemp(join(tmpdir(), 'foreshock-chaos-'));
  const standIn = await StandIn.start();
  const servers: ServerProcess[] = [];
  let stopCluster: Cluster['stop'] | undefined;
  const blows = options.kills + options.restarts;
  const counts = { acknowledged: 0, resent: 0, kills: 0, restarts: 0, requests: 0, faults: 0 };

  async function start(own: Record<string, string>, detached?: boolean): Promise<ServerProcess> {
    const quick = { PACE_WRITES: 'false', LEASE_SECONDS: '6', ANALYSTS: '1', TMPDIR: scratch };
    const server = await ServerProcess.start(options.cli, { ...standIn.environment, ...quick, ...own }, detached);
    servers.push(server);
    return server;
  }

  try {
    const { deliveries, expectations } = await makeTraffic(standIn, scratch, options, random);
    const faults = Object.values(FAULTS);
    standIn.intercept = (context, next) => {
      counts.requests++;
      if (random() >= options.faultShare) return next();
      return faults[counts.faults++ % faults.length]!(context, next);
    };
    const cluster = await (options.database === 'pglite' ? onPglite : onPostgres)(scratch, start);
    stopCluster = cluster.stop;

    // One that is refused is sent again, as the App would ask GitHub to do.
    async function send({ guid, event }: Delivery): Promise<void> {
      while ((await standIn.deliver(cluster.web.url, ...event, guid).catch(() => null)) !== 200) {
        counts.resent++;
        await sleep(RESEND_MS, null, { signal: limit });
      }
      counts.acknowledged++;
    }

    async function strike(blow: number): Promise<void> {
      if (counts.restarts < Math.round((blow * options.restarts) / blows)) {
        counts.restarts++;
        return cluster.restart();
      }
      return cluster.kill(counts.kills++);
    }

    // Sending keeps just ahead of the workers, so that on any machine each blow lands on deliveries and jobs in flight.
    const began = Date.now();
    let struck = Promise.resolve();
    for (let sent = 0, blow = 1; sent < deliveries.length; sent += BATCH) {
      await cluster.web.idle(limit, Math.min(BACKLOG, deliveries.length / 8));
      if (blow <= blows && sent >= (blow * deliveries.length) / (blows + 1)) {
        await struck;
        struck = strike(blow++);
        // A failure is thrown where it is awaited, so that the clean-up runs.
        struck.catch(() => {});
      }
      await Promise.all([cluster.up(), ...deliveries.slice(sent, sent + BATCH).map(send)]);
    }
    await struck;
    await cluster.web.idle(limit);
    return {
      ...counts,
      seconds: Math.round((Date.now() - began) / 1000),
      expected: expectations.length,
      lost: expectations.filter((isMet) => !isMet()).length,
      abandonedJobs: await cluster.web.metric(/foreshock_queued_jobs.*"failed"/),
      ...audit(standIn.repositories),
    };
  } finally {
    await Promise.all(servers.map((server) => server.kill()));
    await Promise.all([standIn.close(), stopCluster?.()]);
    await rm(scratch, { recursive: true, force: true, maxRetries: 3 });
  }
}

export function isFlawless(result: Awaited<ReturnType<typeof runChaos>>): boolean {
  const { lost, open, doubledRuns, doubledAnnotations, doubledReplies, abandonedJobs } = result;
  return lost + open + doubledRuns + doubledAnnotations + doubledReplies + abandonedJobs === 0;
}

function audit(repositories: HostedRepository[]) {
  const runs = repositories.flatMap(({ id, runs }) => runs.map((run) => ({ ...run, repository: id })));
  const replies = repositories.flatMap(({ id, comments }) =>
    comments.filter(({ user }) => user.type === 'Bot').map((comment) => ({ ...comment, repository: id })),
  );
  const annotations = runs.flatMap(({ repository, head_sha: head, output }) =>
    (output.annotations ?? []).map((annotation) => JSON.stringify([repository, head, annotation])),
  );
  const texts = [...runs.map(({ output }) => output.summary), ...replies.map(({ body }) => body)];
  return {
    runs: runs.length,
    annotations: annotations.length,
    replies: replies.length,
    notAnalysed: texts.filter((text) => text.includes('**Not analysed.**')).length,
    open: runs.filter(({ status, conclusion }) => status !== 'completed' || !conclusion).length,
    doubledRuns: repeats(runs.map((run) => `${run.repository} ${run.head_sha} ${run.name}`)),
    doubledAnnotations: repeats(annotations),
    doubledReplies: repeats(
      replies.map(({ repository, thread, body }) => `${repository} ${thread} ${body.split(' ')[2]}`),
    ),
  };
}

function repeats(keys: string[]): number {
  return keys.length - new Set(keys).size;
}
