import type { ChangeModel } from '../../changes/model.ts';
import { wordsOf } from '../../conventions/names.ts';
import { stringsIn } from '../../java/annotations.ts';
import { declaredType, parametersOf } from '../../java/elements.ts';
import type { Program } from '../../java/program.ts';
import type { Element } from '../../java/source-file.ts';
import { firstIn, stringsOf } from '../../references/mentions/occurrences.ts';
import { baseName } from '../../words.ts';
import type { Location } from '../types.ts';
import { propertiesOf } from './properties.ts';
import { annotatedStrings, becomes, code, compareNames, named, sentence } from './public-names.ts';
import type { ClassChange, ContractChange, PublicName } from './types.ts';

export function configurationKeys(model: ChangeModel, change: ClassChange): ContractChange[] {
  const { before, after } = change;
  if (!before || !after) return [];
  const changes = compareNames(model, change, keysOf);
  const isGone = ({ name }: PublicName): boolean => !isStillRead(model, name);
  const renamed = changes.renamed.filter(({ from }) => isGone(from));
  const removed = changes.removed.filter(isGone);
  const old = [...renamed.map(({ from }) => from), ...removed];
  if (old.length === 0) return [];
  const parts = [
    ...(renamed.length > 0 ? [becomes('configuration key', renamed)] : []),
    ...(removed.length > 0 ? [`${named('configuration key', removed)} no longer read`] : []),
  ];
  const [stale] = old.flatMap(({ name }) => placesThatSet(model, name).map((place) => ({ name, place })));
  const still = stale
    ? ` ${code(`${baseName(stale.place.path)}:${stale.place.line}`)} still sets ${code(stale.name)}.`
    : '';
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

function keysOf(program: Program, declared: Element): PublicName[] | null {
  const prefix = prefixOf(program, declared);
  if (prefix === null) return null;
  const properties = prefix === undefined ? [] : program.hierarchy(declared).known.flatMap(propertiesOf);
  const bound = properties
    .filter(({ writable, stored, readable }) => writable || (stored && readable))
    .map(({ name, element }) => ({ name: [prefix, kebab(name)].filter(Boolean).join('.'), element }));
  return [...bound, ...declared.members.flatMap(injectedKeys)];
}

function kebab(name: string): string {
  return wordsOf(name).join('-');
}

/** Undefined for a class that no configuration is bound to. A nested one goes by the field that holds it. */
function prefixOf(program: Program, declared: Element): string | null | undefined {
  const { annotations } = declared.header;
  if (annotations.some(({ name }) => name === 'ConfigurationProperties')) {
    const given = annotatedStrings(program, declared, annotations, ['ConfigurationProperties'], ['value', 'prefix']);
    return given === null ? null : (given?.[0] ?? '');
  }
  const outermost = declared.file.classes.find(({ owner }) => !owner);
  const holders = declared.owner && outermost ? declared.file.elements : [];
  const holder = holders.find(
    (each) => each.variable && each.owner!.index < declared.index && declaredType(each).includes(declared.name),
  );
  const outer = holder && prefixOf(program, holder.owner!);
  if (typeof outer !== 'string') return outer;
  const type = declaredType(holder!);
  const each = type.length === 1 ? '' : type[0]!.endsWith('Map') ? '.*' : '[]';
  return `${outer}.${kebab(holder!.name)}${each}`.replace(/^\./, '');
}

function injectedKeys(element: Element): PublicName[] {
  const annotations = [element.header, ...parametersOf(element)].flatMap((each) => each.annotations);
  return annotations.flatMap((annotation) => {
    const strings = stringsIn(element, annotation);
    if (annotation.name === 'ConfigProperty')
      return strings.slice(0, 1).map((text) => ({ name: text.slice(1, -1), element }));
    const keys = annotation.name === 'Value' ? strings.flatMap((text) => [...text.matchAll(/\$\{([\w.-]+)/g)]) : [];
    return keys.map(([, name]) => ({
      name: name!
        .split('.')
        .map((part) => (/[a-z][A-Z]/.test(part) ? kebab(part) : part))
        .join('.'),
      element,
    }));
  });
}

/** By another class of the change, or by any string in Java. */
function isStillRead(model: ChangeModel, key: string): boolean {
  const classes = model.files.flatMap(({ after }) => after?.classes ?? []);
  if (classes.some((each) => keysOf(model.after, each)?.some(({ name }) => name === key))) return true;
  const files = model.after.sources.mentioning(key);
  const production = files?.filter(({ path }) => !/(^|\/)src\/test\//.test(path));
  return production?.some((file) => stringsOf(file).some(({ text }) => text.includes(key))) ?? true;
}

function placesThatSet({ surroundings }: ChangeModel, key: string): Location[] {
  const parts = key.replace(/\[\]|\.\*/g, '').split('.');
  const last = parts.at(-1)!;
  const camel = last.replace(/-(.)/g, (_, initial: string) => initial.toUpperCase());
  const isSet = (text: string, start: number, length: number): boolean => {
    const lineStart = text.lastIndexOf('\n', start) + 1;
    if (!/^\s*[:=]/.test(text.slice(start + length, start + length + 8)) || /[#!]/.test(text.slice(lineStart, start)))
      return false;
    // The parent stands before it on the line in a properties file, and above it in YAML.
    return parts.slice(0, -1).every((part) => text.lastIndexOf(part.split('-')[0]!, start) >= 0);
  };
  return [...new Set([last, camel])].flatMap((spelling) =>
    surroundings
      .resources(spelling)
      .filter(({ path }) => /(^|\/)(application|bootstrap|microprofile-config)[^/]*\.(properties|ya?ml)$/.test(path))
      .flatMap((resource) => [...firstIn(resource, spelling, isSet)]),
  );
}
