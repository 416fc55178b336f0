import { posix } from 'node:path';
import { moduleOf } from '../builds/build.ts';
import type { Build, Module } from '../builds/types.ts';
import type { SelectedTest } from '../changes/affected-tests.ts';
import { groupBy } from '../collections.ts';
import type { TestCommand } from '../report/tests.ts';

const WRAPPERS = { maven: 'mvnw', gradle: 'gradlew' };
const PROGRAMS = { maven: 'mvn', gradle: 'gradle' };
/** The names that Maven's Failsafe runs by default. */
const INTEGRATION_TEST = /\.IT[A-Z]\w*$|IT(Case)?$/;
/** A Gradle source set such as `integrationTest` is run by the task of that name. */
const SOURCE_SET = /(?:^|\/)src\/((?!android)[a-z]+Test)\//;

/** One command for each module and task, in the order of their first tests. A module with two builds gets both. */
export function testCommands(build: Build, tests: SelectedTest[], exists: (path: string) => boolean): TestCommand[] {
  const runs = tests.flatMap((test) => {
    const folder = moduleOf(build, test.path)?.folder;
    const modules = build.modules.filter((module) => module.folder === folder);
    return modules.map((module) => ({ test, module, task: taskOf(build, module, test) }));
  });
  const groups = groupBy(runs, ({ module, task }) => `${module.tool} ${task} ${module.folder}`);
  return [...groups.values()].map((group) => {
    const { module, task } = group[0]!;
    const { tool, root, name } = module;
    const own = group.map(({ test }) => test);
    return {
      tool,
      module: name,
      folder: root,
      program: exists(posix.join(root, WRAPPERS[tool])) ? `./${WRAPPERS[tool]}` : PROGRAMS[tool],
      arguments: tool === 'maven' ? mavenArguments(module, task, own) : gradleArguments(module, task, own),
    };
  });
}

function taskOf({ modules }: Build, module: Module, { name, path }: SelectedTest): string {
  if (module.tool === 'gradle') return SOURCE_SET.exec(path.slice(module.folder.length))?.[1] ?? 'test';
  const usesFailsafe = ({ tool, folder, dependencies }: Module): boolean =>
    tool === 'maven' &&
    (folder === module.folder || folder === module.root) &&
    dependencies.some((each) => each.name.endsWith(':maven-failsafe-plugin'));
  return INTEGRATION_TEST.test(name) && modules.some(usesFailsafe) ? 'verify' : 'test';
}

function mavenArguments({ folder, root }: Module, phase: string, tests: SelectedTest[]): string[] {
  // Older versions of Surefire run nested classes only if a pattern names them.
  const classes = tests.flatMap(({ name, nested }) => (nested ? [name, `${name}$*`] : name)).join(',');
  const path = posix.relative(`/${root}`, `/${folder}`);
  // `-am` builds the modules that this one needs from the changed code. They hold none of the tests.
  const selection = path ? ['-pl', /^\w/.test(path) ? path : `./${path}`, '-am'] : [];
  const lenient = ['-Dsurefire.failIfNoSpecifiedTests=false', '-DfailIfNoTests=false'];
  if (phase === 'test') return [phase, ...selection, `-Dtest=${classes}`, ...(path ? lenient : [])];
  return [
    phase,
    ...selection,
    `-Dit.test=${classes}`,
    '-Dtest=none',
    ...lenient,
    '-Dfailsafe.failIfNoSpecifiedTests=false',
  ];
}

function gradleArguments({ name }: Module, task: string, tests: SelectedTest[]): string[] {
  return [`${name === ':' ? '' : name}:${task}`, ...tests.flatMap((test) => ['--tests', test.name])];
}
