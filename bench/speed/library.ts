import { pathToFileURL } from 'node:url';
import type { Project } from '../../src/library/project.ts';
import { packagePath } from '../../src/package-path.ts';
import type { Timings } from './timings.ts';
import { REPEATS, spread, type Workload } from './workload.ts';

type Run = (operation: string, call: () => Promise<unknown>) => Promise<void>;

/** One project stays open throughout. CPU time is this process's, without git's. */
async function afterChecks(
  { repository, start, changes }: Workload,
  cache: string,
  timings: Timings,
  next?: (project: Project, run: Run) => Promise<void>,
): Promise<void> {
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
    await next?.(project, run);
  } finally {
    await project.close();
  }
}

/** The first two rows of the library's table. */
export function timeChecks(workload: Workload, cache: string, timings: Timings): Promise<void> {
  return afterChecks(workload, cache, timings);
}

export function timeLibrary(workload: Workload, cache: string, timings: Timings): Promise<void> {
  const { changes, release, methods } = workload;
  return afterChecks(workload, cache, timings, async (project, run) => {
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
  });
}
