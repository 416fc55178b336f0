// What a change removes or upgrades, while unchanged files still depend on the old state.

import { type DependencyChange, reachesUsers } from '../../builds/requirements.ts';
import type { Build } from '../../builds/types.ts';
import { groupBy } from '../../collections.ts';
import { settle } from '../../java/pending.ts';
import { firstIn, stringsOf } from '../../references/mentions/occurrences.ts';
import { count, quoted } from '../../words.ts';
import { notable } from '../facts.ts';
import { placeName, some } from '../phrases.ts';
import type { CheckInput, FactFinding, Location } from '../types.ts';
import { artifactOf, type Locate } from './dependency-facts.ts';
import { isLive } from './files.ts';
import { importersOf } from './importers.ts';

const MOST_SOUGHT = 10;
const MOST_FACTS = 3;
const MOST_PLACES = 20;
/** Groups whose artifacts are released apart. */
const UMBRELLA = /^(org\.apache\.(commons|maven)|org\.codehaus|org\.webjars|jakarta\.|javax\.|com\.google\.code)/;

/** `names` are those of messages or of files that are gone. */
export async function stillUsed({ model }: CheckInput, names: string[], noun: string): Promise<FactFinding[]> {
  const facts: FactFinding[] = [];
  for (const name of [...new Set(names)].slice(0, MOST_SOUGHT)) {
    const places = await settle(() => {
      const resources = model.surroundings.resources(name).filter(({ path }) => isLive(path));
      // Another bundle, but for a translation, may define it.
      if (resources.some(({ path }) => /(?<!_[a-z]{2}(_[A-Z]{2})?)\.properties$/.test(path))) return [];
      const java = (model.after.sources.mentioning(name) ?? []).filter(({ path }) => isLive(path));
      return [...resources, ...java.flatMap(stringsOf)].flatMap((text) => [...firstIn(text, name, isWholeName)]);
    });
    const where = places.map(({ path, line }): Location => ({ path, line })).slice(0, MOST_PLACES);
    if (where.length === 0) continue;
    const users = `${some(where.map(placeName), 3)} still ${where.length === 1 ? 'names' : 'name'} it`;
    facts.push(notable(`The ${noun} ${quoted(name)} is gone, and ${users}.`, where));
  }
  return facts.slice(0, MOST_FACTS);
}

function isWholeName(text: string, start: number, length: number): boolean {
  return /["'{/:]/.test(text[start - 1] ?? '') && /["'}(]/.test(text[start + length] ?? '');
}

/** Libraries that production code imports, and that the build no longer gives it. */
export async function stillImported(
  input: CheckInput,
  changes: DependencyChange[],
  after: Build,
): Promise<FactFinding[]> {
  const declared = after.modules.flatMap(({ dependencies }) => dependencies);
  const lost = changes.filter(
    ({ name, step, scope, oldScope }) =>
      (step === 'removed' ? scope === 'compile' : oldScope === 'compile' && scope === 'test') &&
      // A relative, or a successor under another name, may hold the same package.
      !declared.some((each) => reachesUsers(each.scope) && groupOf(each.name) === groupOf(name)) &&
      !changes.some((each) => each.step === 'added' && reachesUsers(each.scope)),
  );
  const facts: FactFinding[] = [];
  for (const { name, step } of lost.slice(0, MOST_FACTS)) {
    const imports = await importersOf(input, [name]);
    const places = imports?.places.filter(({ path }) => isLive(path)) ?? [];
    if (places.length === 0) continue;
    const users = `${count(places.length, 'production file still imports', 'production files still import')} ${quoted(imports!.packageName)}`;
    const what = step === 'removed' ? 'is removed' : 'is now for tests only';
    facts.push(
      notable(`${quoted(name)} ${what}, and ${users}, so another library must bring it.`, places.slice(0, MOST_PLACES)),
    );
  }
  return facts;
}

/** Artifacts of one group that shared a version, of which only some are upgraded. */
export function leftBehind(changes: DependencyChange[], after: Build, locate: Locate): FactFinding[] {
  const moved = changes.filter(
    ({ name, step, scope, before, after }) =>
      /^(major|minor|patch)$/.test(step) &&
      scope !== 'build' &&
      /^\d+\.\d+\.\d(?!.*SNAPSHOT)/.test(before!) &&
      !after!.endsWith('SNAPSHOT') &&
      !UMBRELLA.test(name),
  );
  if (moved.length === 0) return [];
  const declared = after.modules.flatMap(({ dependencies, file, ships }) =>
    ships ? dependencies.map((each) => ({ ...each, file })) : [],
  );
  const families = groupBy(moved, ({ name, before }) => `${groupOf(name)} ${before}`).values();
  return [...families].slice(0, MOST_SOUGHT).flatMap(([first]) => {
    const { name, before, after: now, files } = first!;
    const rest = declared.filter(
      (each) => each.version === before && each.scope !== 'build' && groupOf(each.name) === groupOf(name),
    );
    if (rest.length === 0) return [];
    const names = [...new Set(rest.map((each) => quoted(artifactOf(each.name))))];
    const holders = [...new Set(rest.map(({ file }) => file))];
    const where = holders.every((file) => files.includes(file)) ? '' : ` in ${some(holders.map(quoted), 2)}`;
    const stay = `${some(names, 3)} ${names.length === 1 ? 'stays' : 'stay'} at ${quoted(before!)}${where}`;
    return notable(`${quoted(name)} goes to ${quoted(now!)}, while ${stay}.`, [locate(now, artifactOf(name))]);
  });
}

function groupOf(name: string): string {
  return UMBRELLA.test(name) ? name : name.split(':')[0]!;
}
