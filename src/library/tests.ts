import { readBuild } from '../builds/build.ts';
import { selectTests } from '../changes/affected-tests.ts';
import type { Config } from '../config/schema.ts';
import type { Tests } from '../report/tests.ts';
import type { Workspace } from './knowledge.ts';
import { checkLimits } from './limits.ts';
import { noticeNoJava, select } from './selection.ts';
import { testCommands } from './test-commands.ts';
import type { TestsOptions } from './types.ts';

interface Inputs extends Pick<Workspace, 'repository' | 'kept' | 'notify' | 'withModel'> {
  config: Config | null;
}

/** The tests for each selected change, in the shape that the library and the CLI promise. */
export async function* selectedTests(
  { repository, kept, notify, withModel, config }: Inputs,
  revisions: string | undefined,
  options: TestsOptions,
): AsyncGenerator<Tests> {
  checkLimits(options);
  const all = await select(repository, revisions, options, notify);
  let sawJava = false;
  for (const selected of all) {
    yield await withModel(selected, async (model, change) => {
      sawJava ||= change.files.some(({ hunks }) => hunks !== null);
      const { tests: found, ...rest } = await selectTests(model, { change, config, store: kept.summaries });
      const tests = found.slice(0, options.top);
      const build = await readBuild(repository, tests.length > 0 ? selected.after : null);
      return {
        commit: selected.kind === 'work' ? null : selected.after,
        base: selected.base,
        subject: selected.subject,
        pure: change.pure,
        total: found.length,
        tests,
        commands: testCommands(build, tests, (path) => model.surroundings.paths(path).includes(path)),
        ...rest,
      };
    });
  }
  if (!sawJava && all.length > 0) await noticeNoJava(repository, all.at(-1)!.after, notify);
}
