import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { Actor, type Event } from '../../src/app/demo/stand-in/actor.ts';
import type { StandIn } from '../../src/app/demo/stand-in/stand-in.ts';
import type { HostedRepository } from '../../src/app/demo/stand-in/types.ts';
import { BRANCH, writeHistory } from '../../src/app/demo/write-history.ts';
import { gitRecords } from '../../src/git/process.ts';
import { poolHistory } from './pool-history.ts';

const DUPLICATE_SHARE = 0.3;
/** So many repositories are busy at a time, which makes workers meet on the same commits and threads. */
const BUSY = 5;
/** How many places a delivery may slip. */
const REORDERING = 60;
const ISSUES = 5;
const COMMANDS = ['help', 'help', 'help', 'help', 'explain', 'readiness'];
const TAG_EVERY = 40;

export interface Delivery {
  guid: string;
  event: Event;
}

export interface Traffic {
  deliveries: Delivery[];
  /** Each says whether the stand-in holds the result that a delivery called for. */
  expectations: (() => boolean)[];
}

/** Pull requests with later pushes, branch pushes, tags and commands, some sent twice, and all out of order. */
export async function makeTraffic(
  standIn: StandIn,
  directory: string,
  size: { deliveries: number; repositories: number },
  random: () => number,
): Promise<Traffic> {
  const perRepository = Math.ceil((size.deliveries * (1 - DUPLICATE_SHARE)) / size.repositories);
  const expectations: Traffic['expectations'] = [];
  const timed: (Delivery & { at: number })[] = [];
  for (let number = 1; number <= size.repositories; number++) {
    const place = { directory: join(directory, `repository-${number}`), defaultBranch: BRANCH };
    const hosted = standIn.host({ ...place, installation: number, name: `owner-${number}/pool` });
    const events = await story(new Actor(standIn, hosted), perRepository, random, expectations);
    for (const [step, event] of events.entries())
      timed.push({ guid: randomUUID(), event, at: (Math.floor((number - 1) / BUSY) * perRepository + step) * BUSY });
  }
  const originals = timed.length;
  while (timed.length < size.deliveries) timed.push({ ...timed[Math.floor(random() * originals)]! });
  for (const delivery of timed) delivery.at += random() * REORDERING;
  return { deliveries: timed.sort((a, b) => a.at - b.at), expectations };
}

async function story(actor: Actor, length: number, random: () => number, expect: Traffic['expectations']) {
  const hosted = actor.repository;
  const commits = await history(hosted, length);
  const events: Event[] = [];
  const heads = new Map<number, string>();
  const questions = new Map<string, number>();
  function expectRun(head: string, id: string): void {
    expect.push(() => hosted.runs.some((run) => run.head_sha === head && run.external_id.startsWith(id)));
  }

  for (let step = 0; step < length; step++) {
    const [base, head] = [commits[step]!, commits[step + 1]!];
    const choice = random();
    if (step % TAG_EVERY === 1) {
      events.push(actor.push(`refs/tags/v2.${step}.0`, head));
      expectRun(head, `release:v2.${step}.0`);
    } else if (choice < 0.45) {
      const number = ISSUES + Math.max(1, heads.size + (random() < 0.5 ? 1 : 0));
      events.push(await actor.pull(number, { base, head }));
      heads.set(number, head);
    } else if (choice < 0.65) {
      events.push(actor.push(`refs/heads/${BRANCH}`, head, base));
      expectRun(head, 'push:');
    } else {
      const [issue, name] = [1 + Math.floor(random() * ISSUES), COMMANDS[Math.floor(random() * COMMANDS.length)]];
      events.push(actor.comment(issue, `/foreshock ${name} ${name === 'explain' ? head : 'v1.2.0'}`));
      questions.set(`${issue} ${name}`, hosted.comments.at(-1)!.id);
    }
  }
  // A newer push may supersede an older one, and a newer question overwrites the answer to an older one.
  for (const [number, head] of heads) expectRun(head, `pull:${number}:`);
  for (const [question, id] of questions) {
    expect.push(() =>
      hosted.comments.some(({ body }) => body.startsWith(`<!-- foreshock ${question.split(' ')[1]} ${id} `)),
    );
  }
  return events;
}

/** The sample, then `length` commits that in turn take an unlock out of its `finally`, for an annotation, and put it back. */
async function history({ directory }: HostedRepository, length: number): Promise<string[]> {
  const sample = poolHistory();
  const path = Object.keys(sample.at(-1)!.files)[0]!;
  const versions = sample.flatMap(({ files }) => files[path] ?? []).slice(-2);
  const steps = Array.from({ length }, (_, step) => ({
    author: 'Ada',
    message: `Step ${step}`,
    files: { [path]: versions[step % 2]! },
    tag: step % TAG_EVERY === 1 ? `v2.${step}.0` : undefined,
  }));
  await writeHistory(directory, [...sample, ...steps]);
  return gitRecords({ cwd: directory, env: { ...process.env, GIT_DIR: '.' } }, [
    'rev-list',
    '--reverse',
    `-${length + 1}`,
    BRANCH,
  ]);
}
