import type { Timings } from './timings.ts';
import { builtLibrary, ownCopy, spread, type Workload } from './workload.ts';

const TEST_SEARCHES = 10;
const RELEASES = 3;

/** One project stays open throughout, so the first check also opens the index. CPU time leaves out git's. */
export async function timeLibrary(workload: Workload, timings: Timings): Promise<void> {
  const { openProject, renderCheck } = await builtLibrary();
  const { repo, cache, pulls } = await ownCopy(workload, 'library');

  function run(operation: string, call: () => Promise<unknown>): Promise<void> {
    return timings.time(operation, async () => {
      const before = process.cpuUsage();
      await call();
      const { user, system } = process.cpuUsage(before);
      return (user + system) / 1e6;
    });
  }

  const project = await openProject({ repo, cache });
  try {
    for (const { base, head } of pulls)
      await run('`pullRequest` and its check', async () => renderCheck(await project.pullRequest(base, head)));
    for (const { head } of pulls) await run('`changes`', () => project.changes(head).next());
    for (const { head } of spread(pulls, TEST_SEARCHES)) await run('`tests`', () => project.tests(head).next());
    for (const { path, line } of workload.methods) await run('`why`', () => project.why(path, line));
    for (let repeat = 0; repeat < RELEASES; repeat++)
      await run('`release`', () => project.release(undefined, { referenceScores: false }));
  } finally {
    await project.close();
  }
}
