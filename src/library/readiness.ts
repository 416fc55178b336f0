import { posix } from 'node:path';
import { moduleOf, readBuild } from '../builds/build.ts';
import { readCoverage } from '../builds/coverage/read.ts';
import type { Repository } from '../git/repository.ts';
import { type PlannedTest, readinessOf } from '../release/readiness.ts';
import type { Readiness } from '../release/types.ts';
import { commandLine } from '../report/tests.ts';
import type { Knowledge } from './knowledge.ts';
import { checkLimits } from './limits.ts';
import { requireReleaseCommits } from './partial-clone.ts';
import { testCommands } from './test-commands.ts';
import type { ReadinessOptions, Settings } from './types.ts';

export async function readiness(
  knowledge: Knowledge,
  { bugs, bugsIncomplete }: Settings,
  options: ReadinessOptions & { revision: string | undefined },
): Promise<Readiness> {
  checkLimits(options);
  const coverage = await readCoverage([options.coverage ?? []].flat());
  return knowledge.step('Ranking', async (context) => {
    const { config } = await knowledge.workspace.settings();
    const isExport = typeof bugs === 'string' || config?.tracker?.type === 'export';
    const records = bugsIncomplete || context.syncIncomplete ? 'incomplete' : isExport ? 'exported' : 'current';
    const result = await readinessOf(context, {
      ...options,
      records,
      coverage,
      summaries: knowledge.workspace.kept.summaries,
      withModel: knowledge.workspace.withModel,
      commandFor: (commit, tests) => commandFor(context.history.repository, commit, tests),
    });
    await requireReleaseCommits(knowledge, result.release);
    return result;
  });
}

/** One command line for all modules. A module that both Maven and Gradle build is run by only one of them. */
async function commandFor(repository: Repository, commit: string, tests: PlannedTest[]): Promise<string | null> {
  if (tests.length === 0) return null;
  const paths = new Set((await repository.listFiles(commit)).map(({ path }) => path));
  const build = await readBuild(repository, commit);
  const modules = build.modules.filter((module) => moduleOf(build, posix.join(module.folder, 'src')) === module);
  const selected = tests.map((test) => ({ ...test, via: [] }));
  const commands = testCommands({ ...build, modules }, selected, (path) => paths.has(path));
  return commands.map(commandLine).join(' && ') || null;
}
