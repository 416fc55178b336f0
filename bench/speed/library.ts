import { pathToFileURL } from 'node:url';
import { packagePath } from '../../src/package-path.ts';
import type { Timings } from './timings.ts';
import { REPEATS, spread, type Workload } from './workload.ts';

/** One project stays open throughout. CPU time is this process's, without git's. */
export async function timeLibrary(workload: Workload, cache: string, timings: Timings): Promise<void> {
  const { repository, start, changes, release, methods } = workload;
  const { openProject, renderCheck }: typeof import('../../src/library/index.ts') = await import(
    pathToFileURL(packagePath('dist/index.js')).href
  );

  function run(operation: string, call: () => Promise<unknown>): Promise<void> {
    return timings.time(operation, async () => {
      const before = process.cpuUsage();
      await call();
      const { user, system } = process.cpuUsage(before);
      return (user + system) / 1e6;
    });
  }

  const project = await openProject({ repo: repository.location.gitDirectory, cache });
  try {
    await run('`index`, up to the changes', () => project.index(start));
    for (const { base, head } of changes) {
      await run('`pullRequest` and its check', async () => renderCheck(await project.pullRequest(base, head)));
    }
    for (const { head } of changes) await run('`changes`', () => project.changes(head).next());
    for (const { head } of spread(changes, 4 * REPEATS)) {
      await run('`risk`', () => project.risk(head).next());
      await run('`origin`', () => project.origin(head));
    }
    for (const { path, line } of methods)
      await run('`why`, unranked', () => project.why(path, line, 'HEAD', { rank: false }));
    for (let repeat = 0; repeat < REPEATS; repeat++) {
      await run('`release`', () => project.release(release));
      await run('`readiness`', () => project.readiness(release));
    }
    await run('`evaluate`', () => project.evaluate());
  } finally {
    await project.close();
  }
}
