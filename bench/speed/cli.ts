import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { gitRecords } from '../../src/git/process.ts';
import { packagePath } from '../../src/package-path.ts';
import { number } from '../../src/words.ts';
import { CACHE, clonePath } from '../corpus.ts';
import type { Timings } from './timings.ts';
import { ownCopy, spread, type Workload } from './workload.ts';

const CLI = packagePath('dist/cli.js');
const CHECKS = 12;
const FEW = 5;
const RELEASES = 2;

/** Runs a new process, and gives its CPU seconds with git's. */
async function foreshock(repo: string, cache: string, args: string[]): Promise<number> {
  const command = [process.execPath, CLI, ...args, '--repo', repo, '--cache', cache];
  const { stdout } = await promisify(execFile)('bash', ['-c', '"$@" >/dev/null && times', '-', ...command]);
  const spent = [...stdout.matchAll(/(\d+)m([\d.]+)s/g)];
  return spent.reduce((sum, [, minutes, seconds]) => sum + 60 * Number(minutes) + Number(seconds), 0);
}

export async function timeCli(workload: Workload, timings: Timings): Promise<void> {
  const { repo, cache, pulls } = await ownCopy(workload, 'cli');
  function run(operation: string, ...args: string[]): Promise<void> {
    return timings.time(operation, () => foreshock(repo, cache, args));
  }

  for (let repeat = 0; repeat < FEW; repeat++) await run('`--version`', '--version');
  for (const pull of spread(pulls, CHECKS)) await run('`risk --net`', 'risk', '--net', `${pull.base}..${pull.head}`);
  for (const { head } of pulls) await run('`changes`', 'changes', head);
  for (const { head } of spread(pulls.slice(-2 * FEW), FEW)) await run('`tests`', 'tests', head);
  for (const { path, line } of spread(workload.methods, FEW)) {
    await run('`why --no-rank`', 'why', `${path}:${line}`, '--no-rank');
    await run('`why`', 'why', `${path}:${line}`);
  }
  for (let repeat = 0; repeat < RELEASES; repeat++) await run('`release`', 'release');
}

/** Every commit after the first, with all checks. */
export async function timeRange(name: string, timings: Timings): Promise<void> {
  const repo = clonePath(name);
  await foreshock(repo, CACHE, ['index']);
  const commits = await gitRecords({ cwd: repo, env: process.env }, [
    'rev-list',
    '--no-merges',
    '--topo-order',
    'HEAD',
  ]);
  const start = performance.now();
  const cpu = await foreshock(repo, CACHE, ['risk', `${commits.at(-1)}..HEAD`, '--json']);
  const [seconds, count] = [(performance.now() - start) / 1000, commits.length - 1];
  timings.record(`\`risk\` on ${number(count)} commits: ${Math.round(count / seconds)} a second`, seconds, cpu);
}

/** From an empty cache until the first answer, for the last commits that change Java. The index is then given up. */
export async function timeFirstAnswer(name: string, scratch: string, timings: Timings): Promise<void> {
  const repo = clonePath(name);
  const log = ['log', `-${FEW}`, '--no-merges', '--format=%H', 'HEAD', '--', '*.java'];
  for (const commit of await gitRecords({ cwd: repo, env: process.env }, log)) {
    const args = [CLI, 'risk', commit, '--repo', repo, '--cache', join(scratch, commit)];
    const start = performance.now();
    const child = spawn(process.execPath, args, { stdio: ['ignore', 'ignore', 'pipe'] });
    const closed = once(child, 'close');
    const [text] = await Promise.race([once(child.stderr, 'data'), closed]);
    timings.record('The first answer of `risk`', (performance.now() - start) / 1000);
    child.kill('SIGTERM');
    await closed;
    if (!`${text}`.startsWith('A first answer')) throw new Error(`No first answer for ${commit}: ${text}`);
  }
}
