import { decapitalised, OPERATOR_METHODS, spellingsInCode, spellingsOf, wordsOf } from '../../conventions/names.ts';
import {
  isCalled,
  isInCondition,
  isInExpression,
  LOOKUPS,
  OTHER_PLATFORM,
  resourceKind,
  SCANNERS,
  SHELL_SCRIPT,
  standsAsName,
  standsAsPrivateName,
  WITH_PLACEHOLDERS,
} from '../../conventions/resources.ts';
import { qualifiedName, visibilityOf } from '../../java/elements.ts';
import type { Sources } from '../../java/program.ts';
import type { Element, SourceFile } from '../../java/source-file.ts';
import { baseName } from '../../words.ts';
import type { Resource, Surroundings } from '../surroundings.ts';
import { firstIn, type Mention, offsetsOf, stringsOf } from './occurrences.ts';

/** The tree that is searched. Look-ups may throw `Pending`. */
export interface Tree {
  surroundings: Surroundings;
  sources: Sources;
}

/** Stands for the mentions of a word that is too common to search for. */
const UNSEARCHED: Mention = { path: '', line: 0, spelling: '' };

const anywhere = (): boolean => true;

const isSelected = (text: string, start: number): boolean => /\.[@&]?$/.test(text.slice(Math.max(0, start - 2), start));

/** `<property name="size"/>` or `method="start"`, on a bean that the file knows only by an id. */
function isMemberAttribute(text: string, start: number): boolean {
  return /(property name|property|propertyName|field|method|onClick)=["']$/.test(
    text.slice(Math.max(0, start - 20), start),
  );
}

/**
 * The strings, resources, file names and other languages' sources that could mean a member. `holders` are the classes
 * that have it.
 */
export function* mentionsOfMember(tree: Tree, member: Element, holders: readonly Element[]): Generator<Mention> {
  const names = [...new Set(holders.flatMap(({ name }) => [name, decapitalised(name)]))];
  const namesHolder = (text: string): boolean => names.some((name) => offsetsOf(text, name).length > 0);
  const isPrivate = visibilityOf(member) === 'private';
  const isForBuild = /(^|\/)(buildSrc|build-logic)\//.test(member.file.path);
  const spellings = spellingsOf(member);
  for (const spelling of spellings) {
    const distinctive = !isPrivate && wordsOf(spelling.replaceAll('-', '_')).length > 1;
    for (const resource of resourcesWith(tree, spelling)) {
      const kind =
        isForBuild && /\.gradle(\.kts)?$/.test(resource.path) ? 'code' : resourceKind(resource.path, resource.text);
      if (kind === 'style') continue;
      const reaches = (!isPrivate && kind !== 'data') || distinctive || namesHolder(resource.text);
      if (reaches) yield* firstIn(resource, spelling, kind === 'code' || distinctive ? anywhere : standsAsName);
      else if (!isPrivate && resource.path.endsWith('.xml')) yield* firstIn(resource, spelling, isMemberAttribute);
      // Groovy ignores `private`.
      if (isPrivate && resource.path.endsWith('.groovy')) yield* firstIn(resource, spelling, isSelected);
      if (isPrivate || WITH_PLACEHOLDERS.test(resource.path)) continue;
      yield* firstIn(resource, spelling, isInExpression);
      yield* firstIn(resource, spelling, isInCondition);
      if (!OTHER_PLATFORM.test(resource.path)) yield* firstIn(resource, spelling, isCalled);
    }
  }
  // Velocity also reads `getTotal` as `Total`.
  const capitalised = isPrivate ? undefined : /^(?:get|set|is)([A-Z].*)/.exec(member.name)?.[1];
  for (const resource of capitalised ? resourcesWith(tree, capitalised) : [])
    if (resourceKind(resource.path) === 'template') yield* firstIn(resource, capitalised!, isSelected);
  const implied = OPERATOR_METHODS.has(member.name) ? holders.map(({ name }) => name) : [];
  for (const spelling of isPrivate ? [] : [...spellingsInCode(member), ...implied]) {
    for (const resource of resourcesWith(tree, spelling))
      if (resourceKind(resource.path, resource.text) === 'code') yield* firstIn(resource, spelling, anywhere);
  }
  for (const path of tree.surroundings.resourcePaths(member.name)) {
    // Snapshots and scripts are named after a test: `OrderTest.totals.approved.txt`.
    const named = offsetsOf(baseName(path), member.name).length > 0;
    if (named && holders.some(({ name }) => offsetsOf(path, name).length > 0))
      yield { path, line: 1, spelling: member.name };
  }
  const inJava = spellings.slice(0, 2).filter((spelling) => !spelling.includes('-'));
  // Code that reaches a private member by reflection names its class, or looks members up in any object.
  const sought = isPrivate ? [...holders.map(({ name }) => name), ...LOOKUPS.method, ...LOOKUPS.field] : inJava;
  yield* inStrings(tree, sought, inJava, isPrivate ? standsAsPrivateName : standsAsName);
}

/** The same for a class. With `qualified`, only what depends on its package or outer class counts in Java's strings. */
export function* mentionsOfClass(tree: Tree, declared: Element, qualified: boolean): Generator<Mention> {
  const { name } = declared;
  const outer = qualifiedName(declared).split('.').at(-2);
  const isQualified = (text: string, start: number): boolean =>
    outer === undefined || (/[./$]/.test(text[start - 1] ?? '') && text.endsWith(outer, start - 1));
  for (const spelling of qualified ? [name] : spellingsOf(declared)) {
    for (const resource of resourcesWith(tree, spelling)) {
      const kind = resourceKind(resource.path);
      if (spelling === name) {
        const isCode = kind === 'code' || SHELL_SCRIPT.test(resource.path);
        yield* firstIn(resource, name, isCode ? anywhere : kind === 'style' ? isQualified : standsAsName);
      } else if (kind === 'template' || (kind === 'data' && wordsOf(name).length > 1)) {
        // A bean or a model attribute is named after its class.
        yield* firstIn(resource, spelling, standsAsName);
      }
    }
  }
  for (const path of tree.surroundings.resourcePaths(name)) {
    // `Login_de.properties`, `Login.html`, `META-INF/services/app.Login`, or a folder of the class's own.
    const named = offsetsOf(path.replaceAll('_', '.'), name.replaceAll('_', '.')).length > 0;
    if (named && !/\.(md|adoc)$/.test(path)) yield { path, line: 1, spelling: name };
  }
  yield* inStrings(tree, [name], [name], qualified ? isQualified : standsAsName);
}

/** The strings and resources that name a package itself, and not one of its classes. */
export function* mentionsOfPackage(tree: Tree, name: string): Generator<Mention> {
  const namesPackage = (text: string, start: number, length: number): boolean =>
    !/^(?:[./][a-z_]\w*)*[./][A-Z]\w*(?![\w*])/.test(text.slice(start + length, start + length + LONGEST_NAME));
  const inEnvironment = `LOGGING_LEVEL_${name.replaceAll('.', '_').toUpperCase()}`;
  for (const spelling of new Set([name, name.replaceAll('.', '/'), inEnvironment])) {
    for (const resource of resourcesWith(tree, spelling)) yield* firstIn(resource, spelling, namesPackage);
  }
  const files = tree.sources.mentioning(name);
  if (!files) yield UNSEARCHED;
  for (const file of files ?? []) {
    const texts = file.path.endsWith('module-info.java')
      ? [{ path: file.path, text: file.source.toString('latin1') }]
      : stringsOf(file);
    for (const text of texts) yield* firstIn(text, name, namesPackage);
  }
}

/** The wildcards and regular expressions that name one part of a package, as `app.**.mapper` does. */
export function* mentionsOfPackagePart(tree: Tree, part: string): Generator<Mention> {
  const inPattern = (text: string, start: number): boolean =>
    /(\*\*\.|\.\*\.|\w\\+\.)$/.test(text.slice(Math.max(0, start - 4), start));
  for (const resource of resourcesWith(tree, part))
    if (resourceKind(resource.path) !== 'style') yield* firstIn(resource, part, inPattern);
  yield* inStrings(tree, SCANNERS, [part], inPattern);
}

/** The wildcards and regular expressions that choose classes by the last word of their names, as `.*Dao` does. */
export function* mentionsOfEnding(tree: Tree, ending: string): Generator<Mention> {
  const inPattern = (text: string, start: number): boolean =>
    /[./">]\*$/.test(text.slice(Math.max(0, start - 2), start));
  for (const resource of resourcesWith(tree, ending))
    if (resourceKind(resource.path) === 'data') yield* firstIn(resource, ending, inPattern);
  yield* inStrings(tree, SCANNERS, [ending], inPattern);
}

const LONGEST_NAME = 200;

function resourcesWith({ surroundings }: Tree, word: string): Resource[] {
  return surroundings.resources(word).filter(({ path }) => resourceKind(path) !== 'tooling');
}

/** In the strings of the Java files that hold one of the `sought` words. */
function* inStrings(
  { sources }: Tree,
  sought: readonly string[],
  spellings: readonly string[],
  counts: Parameters<typeof firstIn>[2],
): Generator<Mention> {
  const seen = new Set<SourceFile>();
  for (const word of sought) {
    const files = sources.mentioning(word);
    if (!files) yield UNSEARCHED;
    for (const file of files ?? []) {
      if (seen.has(file)) continue;
      seen.add(file);
      for (const text of stringsOf(file)) for (const spelling of spellings) yield* firstIn(text, spelling, counts);
    }
  }
}
