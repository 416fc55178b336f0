import { readBuild } from '../builds/build.ts';
import { selectTests } from '../changes/affected-tests.ts';
import type { Tests } from '../report/tests.ts';
import type { Analysed, Heading } from './each-change.ts';
import type { Workspace } from './knowledge.ts';
import { testCommands } from './test-commands.ts';
import type { TestsOptions } from './types.ts';

/** The tests for a change, in the shape that the library and the CLI promise. */
export async function describeTests(
  { repository, kept, settings }: Workspace,
  { model, change, after }: Analysed,
  { top }: TestsOptions,
): Promise<Omit<Tests, keyof Heading>> {
  const { config = null } = await settings();
  const { tests: found, ...rest } = await selectTests(model, { change, config, store: kept.summaries });
  const tests = found.slice(0, top);
  const build = await readBuild(repository, tests.length > 0 ? after : null);
  const commands = testCommands(build, tests, (path) => model.surroundings.paths(path).includes(path));
  return { pure: change.pure, total: found.length, tests, commands, ...rest };
}
