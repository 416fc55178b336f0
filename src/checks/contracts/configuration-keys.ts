// Which code reads which configuration keys. Look-ups may throw `Pending`.
import { fileKind } from '../../builds/file-kinds.ts';
import { wordsOf } from '../../conventions/names.ts';
import { stringsIn } from '../../java/annotations.ts';
import { declaredType, parametersOf } from '../../java/elements.ts';
import type { Program } from '../../java/program.ts';
import type { Element, SourceFile } from '../../java/source-file.ts';
import { isString } from '../../java/tokens.ts';
import { propertiesOf } from './properties.ts';
import { annotatedStrings } from './public-names.ts';
import type { PublicName } from './types.ts';

export interface Key extends PublicName {
  /** It has no default, so the program does not start without it. */
  isRequired: boolean;
  /** Its last part as the code has it, such as `baseURL`, which the name's `base-url` does not give back. */
  spelling?: string;
}

/** The files that Spring, Micronaut and MicroProfile load by themselves. */
export const APPLICATION_FILE: RegExp = /(^|\/)(application|bootstrap|microprofile-config)[^/]*\.(properties|ya?ml)$/;

/** The same for `maxIdle`, `max-idle` and `max_idle`, as relaxed binding has it. */
export function relaxed(key: string): string {
  return key.toLowerCase().replace(/[-_]|\[\d*\]/g, '');
}

/** Null where a prefix is not known. */
export function keysOf(program: Program, declared: Element): Key[] | null {
  const prefix = prefixOf(program, declared);
  if (prefix === null) return null;
  const properties = prefix === undefined ? [] : program.hierarchy(declared).known.flatMap(propertiesOf);
  const bound = properties
    .filter(({ writable, stored, readable }) => writable || (stored && readable))
    .map(({ name, element }) => ({
      name: [prefix, kebab(name)].filter(Boolean).join('.'),
      spelling: name,
      element,
      isRequired: false,
    }));
  return [...bound, ...declared.members.flatMap(injectedKeys)];
}

/** The production code that is bound to a key, or has it in a string. Null is unknown. */
export function readersOf(program: Program, key: string): Key[] | null {
  const spellings = new Set([key, key.split('.').map(kebab).join('.')]);
  const naming = [...spellings].map((each) => program.sources.mentioning(each));
  if (naming.includes(null)) return null;
  const files = production(naming.flatMap((each) => each!));
  const classes = new Set([...boundClasses(program), ...files.flatMap((file) => file.classes)]);
  const declared = [...classes]
    .flatMap((each) => keysOf(program, each) ?? [])
    .filter(({ name }) => relaxed(name) === relaxed(key));
  const holdsKey = (token: string): boolean =>
    isString(token) && (token === `"${key}"` || [`\${${key}}`, `\${${key}:`].some((each) => token.includes(each)));
  const others = files
    .flatMap(({ elements }) => elements)
    .filter((element) => element.tokens.some(holdsKey) && !declared.some((each) => each.element === element));
  return [...declared, ...others.map((element) => ({ name: key, element, isRequired: false }))];
}

/** The one class whose properties stand directly under the key's parent, if all of its properties are known. */
export function classAround(program: Program, key: string): Element | null {
  const parent = relaxed(key.slice(0, Math.max(0, key.lastIndexOf('.'))));
  const [declared, second] = boundClasses(program).filter(
    (each) => relaxed(prefixOf(program, each) ?? '-.') === parent,
  );
  const isWhole = declared && program.hierarchy(declared).foreign.every((name) => /\.(Object|Record)$/.test(name));
  return parent && isWhole && !second ? declared : null;
}

function boundClasses(program: Program): Element[] {
  return production(program.sources.mentioning('ConfigurationProperties') ?? []).flatMap(({ classes }) => classes);
}

function production(files: readonly SourceFile[]): SourceFile[] {
  return [...new Set(files)].filter(({ path }) => fileKind(path) !== 'test');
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

function injectedKeys(element: Element): Key[] {
  const annotations = [element.header, ...parametersOf(element)].flatMap((each) => each.annotations);
  return annotations.flatMap((annotation): Key[] => {
    const strings = stringsIn(element, annotation);
    if (annotation.name === 'ConfigProperty')
      return strings.slice(0, 1).map((text) => ({ name: text.slice(1, -1), element, isRequired: false }));
    const keys =
      annotation.name === 'Value' ? strings.flatMap((text) => [...text.matchAll(/(:?)\$\{([\w.-]+)(\}?)/g)]) : [];
    return keys.map(([, fallback, name, end]) => ({
      name: name!
        .split('.')
        .map((part) => (/[a-z][A-Z]/.test(part) ? kebab(part) : part))
        .join('.'),
      spelling: name!.split('.').at(-1),
      element,
      isRequired: !fallback && !!end,
    }));
  });
}
