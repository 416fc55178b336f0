import { type DependencyChange, dependencyChanges, reachesUsers } from '../../builds/requirements.ts';
import { type Build, MANAGED, type Module, UNKNOWN } from '../../builds/types.ts';
import { groupBy } from '../../collections.ts';
import { count, quoted } from '../../words.ts';
import { fact, notable } from '../facts.ts';
import { some } from '../phrases.ts';
import type { CheckInput, FactFinding, Location } from '../types.ts';
import { importersOf } from './importers.ts';

/** Upgrades that get a sentence of their own, names in a shared sentence, and links to imports. */
const MOST_WEIGHTY = 5;
const MOST_NAMES = 10;
const MOST_IMPORTS = 20;

/** Finds the line of a changed build file that makes a change. */
export type Locate = (...words: (string | null)[]) => Location;

/** A change over the whole build or, with `modules`, in some modules only. */
type Told = DependencyChange & { modules?: Module[] };

/** Adds what single modules gain or lose while the build as a whole keeps it. */
export function allDependencyChanges(before: Build, after: Build, changed: ReadonlySet<string>): Told[] {
  const overall = dependencyChanges(before, after);
  const known = new Set(overall.map(({ name }) => name));
  const old = new Map(before.modules.map((module) => [module.file + module.folder, module]));
  const local = after.modules.flatMap((module) => {
    const earlier = changed.has(module.file) && old.get(module.file + module.folder);
    const changes = earlier
      ? dependencyChanges({ ...before, modules: [earlier] }, { ...after, modules: [module] })
      : [];
    return changes
      .filter(({ name, scope }) => !known.has(name) && scope !== 'managed')
      .map((change) => ({ change, module }));
  });
  const grouped = groupBy(local, ({ change }) => `${change.name} ${change.step} ${change.after}`);
  return [
    ...overall.map((change) => withModules(change, after)),
    ...[...grouped.values()].map((alike) => ({ ...alike[0]!.change, modules: alike.map(({ module }) => module) })),
  ];
}

/** A library that users get too is "for tests and the build" only in the modules whose version of it changed. */
function withModules(change: DependencyChange, { modules }: Build): Told {
  const isShipped = ({ ships, dependencies }: Module): boolean =>
    ships && dependencies.some(({ name, scope }) => name === change.name && scope !== 'managed' && reachesUsers(scope));
  if (reachesUsers(change.scope) || !modules.some(isShipped)) return change;
  return { ...change, modules: modules.filter(({ file }) => change.files.includes(file)) };
}

export async function dependencyFacts(input: CheckInput, changes: Told[], locate: Locate): Promise<FactFinding[]> {
  const placeOf = ({ name, after }: Told): Location => locate(after, artifactOf(name));
  const isForUsers = ({ scope, oldScope }: Told): boolean => reachesUsers(scope) || reachesUsers(oldScope);
  const forUsers = changes.filter(isForUsers);
  const weighty = families(forUsers.filter(({ step }) => step === 'major' || step === 'downgrade')).slice(
    0,
    MOST_WEIGHTY,
  );
  const facts: FactFinding[] = [];
  for (const family of weighty) {
    const [first] = family as [Told];
    const imports = await importersOf(
      input,
      family.map(({ name }) => name),
    );
    const users = imports
      ? `; ${count(imports.places.length, 'file imports', 'files import')} ${quoted(imports.packageName)}`
      : '';
    const step = first.step === 'major' ? 'a major version' : 'a downgrade';
    const names = some(
      family.map(({ name }, at) => quoted(at === 0 ? name : artifactOf(name))),
      3,
    );
    const message = `${names} ${family.length === 1 ? 'goes' : 'go'} from ${version(first.before)} to ${version(first.after)}${where(first)}, ${step}${users}.`;
    facts.push(notable(message, [placeOf(first), ...(imports?.places.slice(0, MOST_IMPORTS) ?? [])]));
  }
  const told = new Set(weighty.flat());
  const rest = changes.filter((change) => !told.has(change));
  const groups: [heading: string, group: Told[]][] = [
    ...groupBy(rest.filter(isForUsers), ({ step }) => HEADINGS[step]),
  ];
  const internal = rest.filter((change) => !isForUsers(change));
  if (internal.length > 0) groups.push(['For tests and the build', internal]);
  for (const [heading, group] of groups) {
    const items = families(group).map((family) => item(family, group === internal));
    const places = new Map(
      group
        .slice(0, MOST_NAMES)
        .map(placeOf)
        .map((place) => [`${place.path} ${place.line}`, place]),
    );
    facts.push(fact(`${heading}: ${some(items, MOST_NAMES)}.`, [...places.values()]));
  }
  return facts;
}

const HEADINGS: Record<Told['step'], string> = {
  major: 'More major upgrades',
  downgrade: 'More downgrades',
  removed: 'Dependencies removed',
  added: 'Dependencies added',
  scope: 'Scopes changed',
  other: 'Versions changed',
  minor: 'Minor upgrades',
  patch: 'Patch upgrades',
};

/** The artifacts of one library, which move together. */
function families(changes: Told[]): Told[][] {
  const keyOf = (change: Told): string =>
    [
      change.before && change.after
        ? change.name
            .split(/[.:]/)
            .slice(0, 3)
            .join()
            .replace(/,[^,]*-.*/, '')
        : change.name,
      change.before,
      change.after,
      change.step,
      change.oldScope,
      where(change),
    ].join();
  return [...groupBy(changes, keyOf).values()];
}

function item(family: Told[], withVerb: boolean): string {
  const [first] = family as [Told];
  const { name, before, after, step, scope, oldScope } = first;
  const others =
    family.length > 1
      ? ` (with ${some(
          family.slice(1).map((each) => quoted(artifactOf(each.name))),
          2,
        )})`
      : '';
  const stated = (after ?? before) === MANAGED ? '' : ` ${version(after ?? before)}`;
  const scopes = oldScope ? ` from ${oldScope} to ${scope} scope` : '';
  if (step === 'scope') return `${quoted(name)}${others}${scopes}${where(first)}`;
  if (step === 'added' || step === 'removed') {
    const role = scope === 'managed' ? ' as a pinned version' : '';
    return `${quoted(name)}${stated}${role}${withVerb ? ` ${step}` : ''}${where(first)}`;
  }
  return `${quoted(name)}${others} ${version(before)} → ${version(after)}${scopes}${where(first)}`;
}

function version(text: string | null): string {
  return text === MANAGED ? 'a managed version' : text === UNKNOWN ? 'an unknown version' : quoted(text ?? '');
}

function where({ modules }: Told): string {
  return modules ? ` in ${moduleNames(modules)}` : '';
}

export function moduleNames(modules: Module[]): string {
  return some([...new Set(modules.map(({ folder, file }) => quoted(folder || file)))], 3);
}

export function artifactOf(name: string): string {
  return name.split(':').at(-1)!;
}
