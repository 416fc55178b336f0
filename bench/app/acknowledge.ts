// How fast deliveries are answered while the same server builds a large index and works on those deliveries.
// npm run build && CORPUS=… [POSTGRES_BIN=…] npx tsx bench/app/acknowledge.ts [owner/name]
import { createRequire } from 'node:module';
import { loadavg } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { quantile } from 'simple-statistics';
import { gitRecords } from '../../src/git/process.ts';
import { openClone } from '../corpus.ts';
import { withDeployment } from './deployment.ts';
import { poolHistory } from './pool-history.ts';

const PER_SECOND = 100;
const SECONDS = 30;
/** More than get their check during the run. Later deliveries repeat them, and are stored all the same. */
const PULLS = 500;
const CLONE_LIMIT_MS = 30_000;

// A real payload, for its size: about 25 KB.
const [example] = createRequire(import.meta.url)('@octokit/webhooks-examples')
  .find(({ name }: { name: string }) => name === 'pull_request')
  .examples.filter(({ action }: { action: string }) => action === 'opened');

const source = await openClone(process.argv[2] ?? 'apache/groovy');
await withDeployment(900, async ({ standIn, server, hostClone, hostSteps, send }) => {
  const small = await hostSteps(poolHistory());
  const [head, base] = await gitRecords({ cwd: small.repository.directory, env: { ...process.env, GIT_DIR: '.' } }, [
    'rev-list',
    'HEAD',
  ]);
  const bodies: object[] = [];
  for (let number = 1; number <= PULLS + 1; number++) {
    const [, payload] = await small.pull(number, { base: base!, head: head! });
    bodies.push({ ...example, ...payload, padding: example.pull_request });
  }
  await send(['pull_request', bodies.pop()!]);

  const large = await hostClone(source);
  const { installation, id } = large.repository;
  const isDone = (errand: string) =>
    server.log.some((line) => line.repository === `${installation}/${id}` && line.errand === errand);
  await standIn.deliver(server.url, ...large.event('installation', { action: 'created' }));
  const limit = AbortSignal.timeout(CLONE_LIMIT_MS);
  while (!isDone('clone')) await sleep(100, null, { signal: limit });

  // Timed from when each was due, so that a stall cannot hide by slowing the sender.
  const began = performance.now();
  const answers = await Promise.all(
    Array.from({ length: PER_SECOND * SECONDS }, async (_, index) => {
      const due = began + (index * 1000) / PER_SECOND;
      await sleep(due - performance.now());
      const status = await standIn.deliver(server.url, 'pull_request', bodies[index % PULLS]!);
      return { status, ms: performance.now() - due };
    }),
  );
  const times = answers.map(({ ms }) => ms);
  const [p50, p99, max] = quantile(times, [0.5, 0.99, 1]).map(Math.round);
  console.table({
    deliveries: answers.length,
    refused: answers.filter(({ status }) => status !== 200).length,
    'p50 ms': p50,
    'p99 ms': p99,
    'max ms': max,
    'still indexing at the end': !isDone('index'),
    'checks posted meanwhile': small.repository.runs.length - 1,
    'load average': loadavg()[0],
  });
}).finally(() => source.close());
