import { groupBy } from '../collections.ts';
import { depthOf } from './paths.ts';
import type { Declared, Dependency, Module } from './types.ts';

/** Folders that hold nothing for users, whatever the build does with them. */
const SIDELINE =
  /(^|\/)(buildSrc|build-logic[\w-]*|docs?|documentation|tests|it|([\w.-]+[-_.])?(sandbox|examples?|samples?|demos?|benchmarks?|jmh|e2e|its|itests?|tests|testsuite|(integration|perf|performance|smoke|system|unit)[-_]?tests?)|(examples?|samples?|demos?|benchmarks?|e2e)[-_][\w.-]+)(\/|$)/i;
/** These can also be a published kit for users' tests, such as `spring-test`. */
const TEST_NAME = /(^|\/|[-_.])test$|(^|\/)tests?[-_][^/]*$|(^|\/)test\//i;

export function isSideline(folder: string): boolean {
  return SIDELINE.test(folder);
}

/** Whether a file's module is an example, a benchmark or the like, going by the folders above its `src`. */
export function isInSideline(path: string): boolean {
  return isSideline(path.replace(/(^|\/)(src\/.*|[^/]*)$/, ''));
}

/** Decides what ships and what is a library, which depends on the other modules of the build. */
export function weigh(declared: Declared[]): Module[] {
  return [...groupBy(declared, ({ tool }) => tool).values()]
    .flatMap(weighOneTool)
    .sort((a, b) => depthOf(a.folder) - depthOf(b.folder));
}

function weighOneTool(all: Declared[]): Module[] {
  const candidates = all.filter(
    ({ included, folder, published }) =>
      included && !isSideline(folder) && (published === 'yes' || !TEST_NAME.test(folder)),
  );
  const programs = candidates.filter(
    ({ hasCode, program, published }) => hasCode && (program === 'yes' || (program === 'maybe' && published !== 'yes')),
  );
  const publishes = candidates.some(({ hasCode, published }) => hasCode && published === 'yes');
  const parts = withUses(programs, all);
  const isLibrary = (module: Declared): boolean => {
    if (programs.includes(module) || !module.hasCode) return false;
    if (module.published !== 'default') return module.published === 'yes';
    // Gradle publishes only what is asked for, so a build that asks for some modules leaves the rest out.
    return !parts.has(module) && !(publishes && module.tool === 'gradle');
  };
  const libraries = candidates.filter(isLibrary);
  const parents = candidates.filter(({ hasCode }) => !hasCode);
  const shipped = new Set([...withUses([...programs, ...libraries], all), ...parents]);
  return all.map((module) => {
    const { tool, folder, file, name, root, jdk, hasCode } = module;
    const isPrivate = module.program === 'yes' || (shipped.has(module) && !libraries.includes(module));
    const kind = !hasCode ? 'parent' : isPrivate ? 'application' : 'library';
    let dependencies: Dependency[] | undefined;
    return {
      ...{ tool, folder, file, name, root, ships: shipped.has(module), kind, jdk },
      published: module.published === 'yes',
      get dependencies() {
        dependencies ??= module.dependencies();
        return dependencies;
      },
    };
  });
}

function withUses(modules: Declared[], all: Declared[]): Set<Declared> {
  const byFolder = new Map(all.map((module) => [module.folder, module]));
  const found = new Set(modules);
  for (const { uses } of found) {
    for (const folder of uses) if (byFolder.has(folder)) found.add(byFolder.get(folder)!);
  }
  return found;
}
