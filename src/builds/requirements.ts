import { addTo, groupBy } from '../collections.ts';
import { type Build, type Dependency, MANAGED, type Module, type Scope } from './types.ts';
import { type Step, stepBetween } from './versions.ts';

export interface DependencyChange {
  name: string;
  /** Null stands for absent. Where modules differ, their versions are joined by commas. */
  before: string | null;
  after: string | null;
  step: Step | 'added' | 'removed' | 'scope';
  /** The widest scope that it has in a module that ships, before its removal or after any other change. */
  scope: Scope;
  /** The scope that it had, if that was another. */
  oldScope: Scope | null;
  /** The build files of the modules concerned. */
  files: string[];
}

export interface JdkChange {
  before: number;
  after: number;
  /** The modules whose level changed so. */
  modules: Module[];
}

type Use = Dependency & { module: Module };

/** From the one that matters most to users. */
const SCOPES: Scope[] = ['compile', 'runtime', 'platform', 'provided', 'managed', 'test', 'build'];
const STEPS: DependencyChange['step'][] = [
  'major',
  'downgrade',
  'removed',
  'added',
  'scope',
  'other',
  'minor',
  'patch',
];

/** Whether users of the release get the dependency, or must bring it. */
export function reachesUsers(scope: Scope | null): boolean {
  return scope !== null && scope !== 'test' && scope !== 'build';
}

/** What differs over the whole build, the weightiest first. A dependency that only moves between modules is none. */
export function dependencyChanges(before: Build, after: Build): DependencyChange[] {
  // A file that can be read on one side only would seem to add or remove all that it declares.
  if (before === after || before.unreadable.join() !== after.unreadable.join()) return [];
  const [old, now] = [usesByName(before), usesByName(after)];
  return [...new Set([...old.keys(), ...now.keys()])]
    .sort()
    .flatMap((name) => compare(name, old.get(name) ?? [], now.get(name) ?? []) ?? [])
    .sort((a, b) => STEPS.indexOf(a.step) - STEPS.indexOf(b.step));
}

/** The Java release that most shipped modules need: the others are options. Null is unknown. */
export function requiredJdk({ modules }: Build): number | null {
  const code = modules.filter(({ ships, kind }) => ships && kind !== 'parent');
  const levels = [...groupBy(code, ({ jdk }) => jdk)];
  return levels.sort(([a, some], [b, others]) => others.length - some.length || (a ?? 99) - (b ?? 99))[0]?.[0] ?? null;
}

/** The shipped modules that need another Java release than before. */
export function jdkChanges(before: Build, after: Build): JdkChange[] {
  const old = new Map(before.modules.map(({ tool, folder, jdk }) => [tool + folder, jdk]));
  const changes = new Map<string, Module[]>();
  for (const module of after.modules) {
    const jdk = old.get(module.tool + module.folder);
    if (module.ships && module.kind !== 'parent' && jdk && module.jdk && jdk !== module.jdk) {
      addTo(changes, `${jdk} ${module.jdk}`, module);
    }
  }
  return [...changes].map(([key, modules]) => ({ before: Number.parseInt(key, 10), after: modules[0]!.jdk!, modules }));
}

function usesByName({ modules }: Build): Map<string, Use[]> {
  const uses = new Map<string, Use[]>();
  for (const module of modules) {
    for (const { name, version, scope } of module.dependencies) {
      // What examples and benchmarks use reaches no user.
      addTo(uses, name, { name, version, scope: module.ships || scope === 'build' ? scope : 'test', module });
    }
  }
  return uses;
}

function widest(uses: Use[]): Scope | null {
  // A managed version matters only as much as the uses that it has.
  const direct = uses.filter(({ scope }) => scope !== 'managed');
  const scope = SCOPES.find((each) => (direct.length > 0 ? direct : uses).some((use) => use.scope === each)) ?? null;
  return scope === 'platform' && /junit|testcontainers|mockito|assertj|cucumber/.test(uses[0]!.name) ? 'test' : scope;
}

function versionsOf(uses: Use[]): string[] {
  const all = [...new Set(uses.map(({ version }) => version))].sort();
  return all.length > 1 ? all.filter((version) => version !== MANAGED) : all;
}

function compare(name: string, old: Use[], now: Use[]): DependencyChange | undefined {
  const [oldScope, scope] = [widest(old), widest(now)];
  const filesOf = (uses: Use[]): string[] => [...new Set(uses.map(({ module }) => module.file))];
  const forUsers = (uses: Use[]): Use[] =>
    reachesUsers(widest(uses)) ? uses.filter((use) => reachesUsers(use.scope)) : uses;
  // Versions that reach users come first. Only if those are the same do the others count.
  for (const [from, to] of [
    [forUsers(old), forUsers(now)],
    [old, now],
  ] as [Use[], Use[]][]) {
    const [was, is] = [versionsOf(from), versionsOf(to)];
    const [gone, come] = [was.filter((each) => !is.includes(each)), is.filter((each) => !was.includes(each))];
    const moved = oldScope !== scope && oldScope !== null && scope !== null;
    if (gone.length + come.length === 0 && !moved) continue;
    // A module that joins or leaves with a version of its own changes nothing for those whose version is managed.
    const managedIn = (uses: Use[]): string => filesOf(uses.filter(({ version }) => version === MANAGED)).join();
    if (!moved && [...gone, ...come].includes(MANAGED) && managedIn(from) === managedIn(to)) continue;
    // One module can take a version that another has already.
    const [before, after] = [gone.length > 0 ? gone : was, come.length > 0 ? come : is];
    const uses = scope ? to.filter(({ version }) => after.includes(version)) : from;
    const steps = before.flatMap((one) => after.flatMap((other) => (one === other ? [] : stepBetween(one, other))));
    const step = !scope
      ? 'removed'
      : !oldScope
        ? 'added'
        : steps.length === 0
          ? 'scope'
          : steps.length > 1 && new Set(steps).size > 1
            ? 'other'
            : steps[0]!;
    return {
      name,
      before: before.join(', ') || null,
      after: after.join(', ') || null,
      step,
      scope: moved ? scope : widest(uses)!,
      oldScope: moved ? oldScope : null,
      files: filesOf(uses),
    };
  }
  return undefined;
}
