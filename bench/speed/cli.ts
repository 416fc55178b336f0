import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { packagePath } from '../../src/package-path.ts';
import type { Timings } from './timings.ts';
import { REPEATS, spread, type Workload } from './workload.ts';

const SAMPLED_CHANGES = 40;

/** Each run is a new process. Its CPU time includes git's. */
export async function timeCli(workload: Workload, cache: string, timings: Timings): Promise<void> {
  const { repository, start, changes, release, methods } = workload;

  function run(operation: string, ...args: string[]): Promise<void> {
    const command = [process.execPath, packagePath('dist/cli.js'), ...args];
    const common = ['--repo', repository.location.gitDirectory, '--cache', cache];
    return timings.time(operation, async () => {
      const script = '"$@" >/dev/null && times';
      const { stdout } = await promisify(execFile)('bash', ['-c', script, '-', ...command, ...common]);
      const spent = [...stdout.matchAll(/(\d+)m([\d.]+)s/g)];
      return spent.reduce((sum, [, minutes, seconds]) => sum + 60 * Number(minutes) + Number(seconds), 0);
    });
  }

  for (let repeat = 0; repeat < REPEATS; repeat++) await run('`--version`', '--version');
  for (const { head } of spread(changes, SAMPLED_CHANGES)) await run('`changes`', 'changes', head);
  await run('`index`, up to the changes', 'index', start);
  for (const { base, head } of changes.slice(0, 2 * REPEATS)) {
    await run('`risk --net`', 'risk', '--net', `${base}..${head}`);
  }
  await run('`index`, the remaining changes', 'index');
  for (const [repeat, { head }] of spread(changes, REPEATS).entries()) {
    const { path, line } = methods[repeat % methods.length]!;
    await run('`index`, nothing new', 'index');
    await run('`risk`', 'risk', head);
    await run('`origin`', 'origin', head);
    await run('`release`', 'release', release);
    await run('`release --readiness`', 'release', release, '--readiness');
    await run('`release --html`', 'release', release, '--html');
    await run('`why --no-rank`', 'why', `${path}:${line}`, '--no-rank');
    await run('`why`', 'why', `${path}:${line}`);
  }
  await run('`evaluate`', 'evaluate');
}
