import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Actor } from '../../src/app/demo/stand-in/actor.ts';
import { BRANCH } from '../../src/app/demo/write-history.ts';
import { folderOf } from '../../src/app/disk/folders.ts';
import { gitRecords, runGit } from '../../src/git/process.ts';
import { openHistory } from '../../src/history/history.ts';
import { number } from '../../src/words.ts';
import { withDeployment } from '../app/deployment.ts';
import { measure } from '../app/usage.ts';
import { CACHE } from '../corpus.ts';
import type { Timings } from './timings.ts';
import { asPullRequests, type Change, copyIndex, type Workload } from './workload.ts';

const LIMIT_SECONDS = 1800;
const LARGE_FILES = 3000;
const STEP = 25;

/** The first pull request finds the index on disk, and has to open it. */
export function timeWebhook(workload: Workload, timings: Timings): Promise<void> {
  return deliver(workload, workload.changes, (at, seconds, cpu) =>
    timings.record(at === 0 ? 'Pull request, repository not open' : 'Pull request', seconds, cpu),
  );
}

/** The newest work on the default branch, as one pull request of 3,000 files or more. The stand-in holds it to GitHub's limits. */
export async function timeLargeChange(workload: Workload, timings: Timings): Promise<void> {
  const { repository, head } = workload;
  const line = await gitRecords(repository.location.sandbox, ['rev-list', '--first-parent', head]);
  for (let at = STEP; at < line.length; at += STEP) {
    const { length } = await repository.changedFiles(line[at]!, head);
    if (length < LARGE_FILES) continue;
    return deliver(workload, [{ base: line[at]!, head }], (_, seconds, cpu, { title, summary, annotations }) => {
      const size = `${number(Buffer.byteLength(summary))} bytes, ${annotations?.length ?? 0} annotations`;
      timings.record(`${number(length)} files, ${size}: ${title}`, seconds, cpu);
    });
  }
  throw new Error(`No stretch of this history changes ${number(LARGE_FILES)} files.`);
}

type Output = Actor['repository']['runs'][number]['output'];

/**
 * Times the built App from a signed delivery until it has posted the check. That includes the queue, the token and the
 * fetch, and leaves out the pauses between writes that GitHub asks for. CPU time also covers what follows the check.
 */
function deliver(
  workload: Workload,
  changes: Change[],
  record: (at: number, seconds: number, cpu: number, output: Output) => void,
): Promise<void> {
  return withDeployment(LIMIT_SECONDS, async ({ standIn, server, dataDirectory, hostClone, send }) => {
    const refs = await indexedRefs(workload);
    const actor = await hostClone(workload.repository);
    const { directory, runs } = actor.repository;
    const folder = folderOf(dataDirectory, actor.repository);
    for (const git of [directory, folder.git]) await writeFile(join(git, 'packed-refs'), refs);
    await copyIndex(workload, folder.git, folder.cache);
    let answered = 0;
    standIn.intercept = async ({ req }, next) => {
      await next();
      if (req.method === 'POST' && req.path.endsWith('/check-runs')) answered = performance.now();
    };
    for (const [at, pull] of (await asPullRequests(workload.repository, directory, changes)).entries()) {
      await runGit({ cwd: directory, env: process.env }, ['update-ref', `refs/heads/${BRANCH}`, pull.base]);
      const event = await actor.pull(at + 1, pull);
      const start = performance.now();
      const { cpuSeconds } = await measure(server.pid, () => send(event));
      if (runs.length !== at + 1) throw new Error(`${pull.head} got no check`);
      const { output } = runs[at]!;
      if (/still being indexed/.test(output.summary)) throw new Error(`${pull.head} was scored without its history`);
      record(at, (answered - start) / 1000, cpuSeconds, output);
    }
  });
}

/** The App indexes every branch and tag that it sees, so it is shown only the tags that the index has. */
async function indexedRefs({ repository, head }: Workload): Promise<string> {
  const history = await openHistory(repository, { cache: CACHE });
  const tags = (await repository.tags()).filter(({ commit }) => history.has(commit));
  await history.close();
  return [`${head} refs/heads/${BRANCH}\n`, ...tags.map(({ name, commit }) => `${commit} refs/tags/${name}\n`)].join(
    '',
  );
}
