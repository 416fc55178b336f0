// What a changed key of the application's own configuration means for the code that reads it.

import { folderOf } from '../../builds/paths.ts';
import { addTo } from '../../collections.ts';
import { titleOf } from '../../java/elements.ts';
import { settle } from '../../java/pending.ts';
import { baseName, quoted } from '../../words.ts';
import { APPLICATION_FILE, classAround, type Key, readersOf, relaxed } from '../contracts/configuration-keys.ts';
import { notable } from '../facts.ts';
import { placeName, some } from '../phrases.ts';
import { placeOf } from '../places.ts';
import type { CheckInput, FactFinding, Location } from '../types.ts';
import { type ChangedFile, isLive } from './files.ts';
import { describeKeys, type KeyChange, settingsOf } from './settings/compare.ts';

const BASE_PATH = /^server\.servlet\.contextpath$|^spring\.(mvc\.servlet\.path|webflux\.basepath)$/;
const MOST_SOUGHT = 20;
const MOST_FACTS = 4;
const MOST_FILES = 20;

/** Spring's settings that reach further than their names say: the key, its new value, and what follows. */
const FAR_REACHING: [RegExp, RegExp, string][] = [
  [
    /hibernate\.(naming|\w+namingstrategy)/,
    /(?:)/,
    'That can rename every table and column that has no name of its own.',
  ],
  [/(ddlauto|hbm2ddl\.auto)$/, /^create(-drop)?$/, 'Hibernate then drops the tables at each start.'],
  [/(ddlauto|hbm2ddl\.auto)$/, /^update$/, 'Hibernate then alters the schema by itself.'],
  [/^spring\.jpa\.openinview$/, /^false$/, 'Lazy relations then fail outside a transaction, as in views and JSON.'],
  [
    /^spring\.jackson\.(propertynaming|defaultpropertyinclusion|dateformat|timezone)/,
    /(?:)/,
    'That applies to all JSON that Spring writes.',
  ],
  [BASE_PATH, /(?:)/, 'That moves every route.'],
  [
    /^management\.endpoints\.web\.exposure\.include$/,
    /\*|\b(env|heapdump)\b/,
    'That serves endpoints which can show secrets.',
  ],
  [/^spring\.(flyway|liquibase)\.enabled$/, /^false$/, 'Migrations then no longer run at the start.'],
];

/** The changes that deserve a sentence of their own. */
export async function keyFacts(
  input: CheckInput,
  file: ChangedFile,
  changes: KeyChange[],
): Promise<Map<KeyChange, FactFinding>> {
  const facts = new Map<KeyChange, FactFinding>();
  if (!APPLICATION_FILE.test(file.path) || !file.before || !file.after || changes.length === 0) return facts;
  const setters = await settersBeside(input, file);
  for (const change of changes.slice(0, MOST_SOUGHT)) {
    const key = withoutProfile(change.key);
    const others = (setters.get(relaxed(key)) ?? []).filter(
      ({ path, line }) => path !== file.path || line !== change.line,
    );
    const found = await settle(() => meaningOf(input, { ...change, key }, others, changes));
    if (!found) continue;
    const what = `${quoted(baseName(file.path))}: ${describeKeys(file, [change]).text}.`;
    facts.set(change, notable(`${what} ${found.text}`, [{ path: file.path, line: change.line }, ...found.places]));
    if (facts.size === MOST_FACTS) break;
  }
  return facts;
}

/** What it is unless the environment says otherwise. */
function basePath(value: string | null): string {
  return (value ?? '').replace(/^\$\{[^:}]*:(.*)\}$/, '$1').replace(/\/$/, '');
}

function meaningOf(
  { model }: CheckInput,
  { key, before, after }: KeyChange,
  setters: Location[],
  all: KeyChange[],
): { text: string; places: Location[] } | null {
  // A key that is only spelled another way is the same key.
  if (all.some((each) => withoutProfile(each.key) !== key && relaxed(each.key) === relaxed(key))) return null;
  if (BASE_PATH.test(relaxed(key)) && basePath(before) === basePath(after)) return null;
  const known = FAR_REACHING.find(([name, value]) => name.test(relaxed(key)) && value.test(after ?? ''));
  if (known) return { text: known[2], places: [] };
  const readers = key.includes('.') ? readersOf(model.after, key) : null;
  if (!readers) return null;
  const places = readers.map(({ element }) => placeOf(element));
  if (before === null) {
    const bound = readers.length === 0 && classAround(model.after, key);
    const isUsed = bound && model.surroundings.resources(key).some(({ text }) => text.includes(`\${${key}`));
    return bound && !isUsed && setters.length === 0
      ? { text: `No code names it, and ${quoted(bound.name)} has no such property.`, places: [placeOf(bound)] }
      : null;
  }
  if (readers.length === 0) return null;
  if (after !== null) {
    // An author who edits the reader too knows of it.
    if (readers.some(({ element }) => model.files.some((each) => each.after === element.file))) return null;
    const rest = setters.length > 0 ? ` It is also set in ${some(setters.map(placeName), 3)}.` : '';
    return { text: `It is read by ${names(readers)}.${rest}`, places: [...places, ...setters] };
  }
  if (setters.length > 0) return null;
  const required = readers.filter(({ isRequired }) => isRequired);
  const text =
    required.length > 0
      ? `It is still read by ${names(required)}, with no default, so the application starts only if its environment sets it.`
      : `It is still read by ${names(readers)}.`;
  return { text, places };
}

function names(readers: Key[]): string {
  const titles = readers.map(({ element }) => titleOf(element));
  return some([...new Set(titles)].map(quoted), 3);
}

function withoutProfile(key: string): string {
  return key.replace(/ \(.*\)$/, '');
}

/** Where the profiles of the same program set each key. */
async function settersBeside(
  { model, repository }: CheckInput,
  { path: own }: ChangedFile,
): Promise<Map<string, Location[]>> {
  const setters = new Map<string, Location[]>();
  const paths = model.surroundings
    .resourcePaths(folderOf(own))
    .filter((path) => APPLICATION_FILE.test(path) && isLive(path));
  for (const path of paths.slice(0, MOST_FILES)) {
    const blob = await repository.findBlob(model.diff.after, path);
    for (const [key, { line }] of (blob && (await settingsOf(repository, { path, blob }))) || [])
      addTo(setters, relaxed(withoutProfile(key)), { path, line });
  }
  return setters;
}
