import { fileKind } from '../../builds/file-kinds.ts';
import type { ChangeModel } from '../../changes/model.ts';
import { titleOf } from '../../java/elements.ts';
import { firstIn, stringsOf } from '../../references/mentions/occurrences.ts';
import { quoted } from '../../words.ts';
import { placeName } from '../phrases.ts';
import type { Location } from '../types.ts';
import { APPLICATION_FILE, type Key, keysOf, readersOf, relaxed } from './configuration-keys.ts';
import { becomes, code, compareNames, type NameChanges, named, sentence } from './public-names.ts';
import type { ClassChange, ContractChange, PublicName } from './types.ts';

/** Some files line up their values in a column. */
const WIDEST_PADDING = 100;

export function configurationKeys(model: ChangeModel, change: ClassChange): ContractChange[] {
  const { before, after } = change;
  if (!after) return [];
  const unset = unsetKeys(model, change);
  return [...unset, ...(before ? goneKeys(model, after, compareNames(model, change, keysOf)) : [])];
}

/** Keys that the class now needs, in a program whose other settings are in the repository. */
function unsetKeys(model: ChangeModel, { before, after }: ClassChange): ContractChange[] {
  const required = (keysOf(model.after, after!) ?? []).filter(({ isRequired }) => isRequired);
  if (required.length === 0) return [];
  const known = (before && keysOf(model.before, before)) || [];
  const { surroundings } = model;
  const isUnset = (key: Key): boolean =>
    !known.some((each) => each.isRequired && each.name === key.name) &&
    // A name in capitals is meant to come from the environment, and the JVM and Spring set some keys themselves.
    !/^[A-Z]|^(java|user|os|file|line|random|local)\./.test(key.name) &&
    placesThatSet(model, key, /\.(properties|ya?ml)$/).length === 0 &&
    surroundings.resources(key.name.toUpperCase().replace(/[.-]/g, '_')).length === 0 &&
    readersOf(model.before, key.name)?.some(({ isRequired }) => isRequired) === false;
  const unset = surroundings.resourcePaths('application').some((path) => APPLICATION_FILE.test(path))
    ? required.filter(isUnset)
    : [];
  if (unset.length === 0) return [];
  const { name, element } = unset[0]!;
  return [
    {
      key: `configuration-unset:${name}`,
      element,
      message: sentence(
        `${named('configuration key', unset)} set in no file, and ${quoted(titleOf(element))} has no default`,
      ),
      nextStep: 'Set it or give a default, or the application will not start.',
    },
  ];
}

function goneKeys(model: ChangeModel, after: Key['element'], changes: NameChanges<Key>): ContractChange[] {
  const isGone = ({ name }: PublicName): boolean => !isStillRead(model, name);
  const renamed = changes.renamed.filter(({ from }) => isGone(from));
  const removed = changes.removed.filter(isGone);
  const old = [...renamed.map(({ from }) => from), ...removed];
  if (old.length === 0) return [];
  const parts = [
    ...(renamed.length > 0 ? [becomes('configuration key', renamed)] : []),
    ...(removed.length > 0 ? [`${named('configuration key', removed)} no longer read`] : []),
  ];
  const [stale] = old.flatMap((key) => placesThatSet(model, key).map((place) => ({ name: key.name, place })));
  const still = stale ? ` ${placeName(stale.place)} still sets ${code(stale.name)}.` : '';
  return [
    {
      key: `configuration:${old[0]!.name}`,
      element: renamed[0]?.to.element ?? after,
      message: sentence(parts.join('; ')) + still,
      nextStep: stale || renamed.length > 0 ? 'A deployment that sets the old key is silently ignored.' : null,
      related: stale ? [stale.place] : [],
    },
  ];
}

/** By another class of the change, or by any string in Java. */
function isStillRead(model: ChangeModel, key: string): boolean {
  const classes = model.files.flatMap(({ after }) => after?.classes ?? []);
  if (classes.some((each) => keysOf(model.after, each)?.some(({ name }) => name === key))) return true;
  const files = model.after.sources.mentioning(key);
  const production = files?.filter(({ path }) => fileKind(path) !== 'test');
  return production?.some((file) => stringsOf(file).some(({ text }) => text.includes(key))) ?? true;
}

function placesThatSet({ surroundings }: ChangeModel, key: Key, files = APPLICATION_FILE): Location[] {
  const parts = key.name.replace(/\[\]|\.\*$/g, '').split('.');
  const last = parts.at(-1)!;
  const camel = last.replace(/-(.)/g, (_, initial: string) => initial.toUpperCase());
  const isSet = (text: string, start: number, length: number): boolean => {
    const lineStart = text.lastIndexOf('\n', start) + 1;
    const isAssigned = /^["']?[ \t]*[:=]/.test(text.slice(start + length, start + length + WIDEST_PADDING));
    if (!isAssigned || /[#!]/.test(text.slice(lineStart, start))) return false;
    const written = keyEndingAt(text, start + length)
      .split('.')
      .map(relaxed)
      .reverse();
    return parts.toReversed().every((part, at) => part === '*' || relaxed(part) === written[at]);
  };
  return [...new Set([last, camel, key.spelling ?? last])].flatMap((spelling) =>
    surroundings
      .resources(spelling)
      .filter(({ path }) => files.test(path))
      .flatMap((resource) => [...firstIn(resource, spelling, isSet)]),
  );
}

/** The whole key: its parents stand before it on the line in a properties file, and above it in YAML. */
function keyEndingAt(text: string, end: number): string {
  const [own, ...above] = text.slice(0, end).split('\n').reverse();
  const indentOf = (line: string): number => /^[\s-]*/.exec(line)![0].length;
  const inline = [...own!.matchAll(/([\w.-]+)\s*:\s*\{/g)].map(([, parent]) => parent!);
  const parts = [...inline, /[\w.[\]-]*$/.exec(own!)![0]];
  let indent = indentOf(own!);
  for (const line of above) {
    if (indent === 0) break;
    const parent = /^[\s-]*["']?([\w.[\]-]+)["']?\s*:\s*([#&|].*)?\r?$/.exec(line)?.[1];
    if (!parent || indentOf(line) >= indent) continue;
    parts.unshift(parent);
    indent = indentOf(line);
  }
  return parts.join('.');
}
