// How long a small pull request of a new installation waits for its check while another installation is in trouble.
// npm run build && [POSTGRES_BIN=…] npx tsx bench/app/fairness.ts [CLI]
import { loadavg } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Actor, Event } from '../../src/app/demo/stand-in/actor.ts';
import { gitRecords } from '../../src/git/process.ts';
import { type Deployment, withDeployment } from './deployment.ts';
import { poolHistory } from './pool-history.ts';

const BURST = 200;
const HUNG = 8;
const TARGET_SECONDS = 5;
const GIVE_UP_SECONDS = 30;

async function pull(actor: Actor, number: number): Promise<Event> {
  const context = { cwd: actor.repository.directory, env: { ...process.env, GIT_DIR: '.' } };
  const [head, base] = await gitRecords(context, ['rev-list', '-2', 'HEAD']);
  return actor.pull(number, { base: base!, head: head! });
}

async function burst({ hostSteps }: Deployment): Promise<Event[]> {
  const actor = await hostSteps(poolHistory());
  const events: Event[] = [];
  for (let number = 1; number <= BURST; number++) events.push(await pull(actor, number));
  return events;
}

async function hungFetches({ hostSteps, send, standIn }: Deployment, cloned: boolean): Promise<Event[]> {
  const installation = standIn.nextId();
  const events: Event[] = [];
  for (let count = 0; count < HUNG; count++) {
    const actor = await hostSteps(poolHistory(), installation);
    if (cloned) await send(await pull(actor, 1));
    events.push(await pull(actor, 2));
  }
  standIn.intercept = (context, next) =>
    context.req.path.startsWith(`/owner-${installation}/`) ? new Promise(() => {}) : next();
  return events;
}

const troubles: Record<string, (deployment: Deployment) => Promise<Event[]>> = {
  nothing: async () => [],
  [`a burst of ${BURST} events`]: burst,
  [`${HUNG} hung fetches`]: (deployment) => hungFetches(deployment, true),
  [`${HUNG} hung first clones`]: (deployment) => hungFetches(deployment, false),
};

const rows: { behind: string; seconds: number; 'load average': number }[] = [];
for (const [behind, trouble] of Object.entries(troubles)) {
  async function measure(deployment: Deployment): Promise<void> {
    const { hostSteps, server, standIn } = deployment;
    const small = await hostSteps(poolHistory());
    const opened = await pull(small, 1);
    for (const event of await trouble(deployment)) await standIn.deliver(server.url, ...event);
    await sleep(2000);
    const began = performance.now();
    const seconds = () => Math.round((performance.now() - began) / 100) / 10;
    await standIn.deliver(server.url, ...opened);
    while (small.repository.runs.length === 0 && seconds() < GIVE_UP_SECONDS) await sleep(20);
    rows.push({ behind, seconds: seconds(), 'load average': loadavg()[0]! });
  }
  await withDeployment(300, measure, { cli: process.argv[2], paced: true });
}
console.table(rows);
process.exitCode = rows.some(({ seconds }) => seconds > TARGET_SECONDS) ? 1 : 0;
