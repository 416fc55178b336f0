import { fileKind } from '../../../builds/file-kinds.ts';
import { UNKNOWN } from '../../../conventions/annotation-table.ts';
import { conventionOf, isNullness, reads } from '../../../conventions/annotations.ts';
import { ANNOTATION_READERS, mayReadNullness } from '../../../conventions/libraries.ts';
import { NULLNESS_COMPILERS, propertyOf } from '../../../conventions/names.ts';
import { is, membersNamed, parametersOf, visibilityOf } from '../../../java/elements.ts';
import { readModifiers } from '../../../java/header.ts';
import type { Element, SourceFile } from '../../../java/source-file.ts';
import type { Chunk } from '../../../java/splitter.ts';
import type { Resource } from '../../../references/surroundings.ts';
import type { FilePair } from '../../matching/types.ts';
import { type Altered, has } from '../alterations.ts';
import type { Viewpoint } from '../viewpoint.ts';
import { describesItsApi, sharingAnnotations } from './annotations.ts';

/** Lombok's annotations that copy a field's nullness into checks, or into a constructor that is then injected. */
const LOMBOK_READERS = /^(Setter|With|Data|Value|Builder|SuperBuilder|\w+ArgsConstructor)$/;

const ANNOTATION_LISTS = ['getAnnotations', 'getDeclaredAnnotations', 'getParameterAnnotations'];

/** Most nullness annotations are for checkers alone. Some frameworks, and Kotlin, act on them. */
export function nullnessIsRead(view: Viewpoint, change: Altered): boolean {
  return has(change, 'nullness') && change.versions.some((element) => actsOnNullness(view, element));
}

/** For a class, the annotation is a default for all that it holds, or on a record's component. */
function actsOnNullness(view: Viewpoint, element: Element): boolean {
  const owner = element.kind === 'class' ? element : element.owner;
  // On a module, it is a default for every class.
  if (!owner) return true;
  if (element.file.imports.some(({ name }) => name.startsWith('io.micronaut')) || isSeenByKotlin(view, element, owner))
    return true;
  if (isReadEverywhere(view, element) || isReadWithItsClass(view, element, owner)) return true;
  if (hasItsAnnotationsListed(view, owner)) return true;
  if (element.kind === 'class') {
    const isBuilt = element.header.annotations.some(({ name }) => LOMBOK_READERS.test(name));
    if (element.header.form === 'record' && (isBuilt || view.isHandedOver(element))) return true;
    return isRepository(view, element) || element.members.some((member) => actsOnNullness(view, member));
  }
  const { heirs } = view.familyOf(owner);
  // A subclass may implement an interface with a method that it inherits.
  const inherited = heirs
    .slice(1)
    .flatMap((heir) => view.familyOf(heir).ancestors)
    .flatMap((each) => membersNamed(each, element.name));
  const related = [...sharingAnnotations(view, element), ...inherited];
  const annotated = [owner, ...related].flatMap((each) =>
    [each.header, ...parametersOf(each)].flatMap(({ annotations }) =>
      annotations.map((annotation) => ({ each, annotation })),
    ),
  );
  for (const { each, annotation } of annotated) {
    const convention = conventionOf(each, annotation);
    if (convention === UNKNOWN || annotation.name === 'Validated') return true;
    const isLombok = convention.packages.includes('lombok') && LOMBOK_READERS.test(annotation.name);
    if (isLombok && element.kind === 'field') return true;
    // A framework that fills a parameter or a field lets a nullable one be missing.
    const fills = convention.reads.has('parameters') && !convention.reads.has('fields');
    if (each !== owner && (fills || convention.binds)) return true;
  }
  if (element.header.form === 'constructor') return view.classReads(element, 'bean') || view.escapeOf(owner).managed;
  return isRepository(view, owner);
}

/** By a step of the build, or by the repository's own reflection. */
function isReadEverywhere({ tree }: Viewpoint, { file }: Element): boolean {
  const isBuild = ({ path }: Resource): boolean => fileKind(path) === 'build';
  if (NULLNESS_COMPILERS.some((word) => tree.surroundings.resources(word).some(isBuild))) return true;
  const names = file.imports.map(({ simple }) => simple).filter((name) => isNullness(name, file));
  return ANNOTATION_READERS.flatMap((call) => tree.sources.mentioning(call) ?? []).some(({ source }) =>
    names.some((name) => source.includes(`${name}.class`) || source.includes(`${name}"`)),
  );
}

/** Reflection that lists all of a member's annotations need not name the one that it acts on. */
function hasItsAnnotationsListed(view: Viewpoint, declared: Element): boolean {
  const namesIt = ({ source }: SourceFile): boolean => source.includes(`${declared.name}.class`);
  const isProduction = ({ path }: SourceFile): boolean => fileKind(path) !== 'test';
  const listers = ANNOTATION_LISTS.flatMap((call) => view.tree.sources.mentioning(call) ?? []);
  return (
    listers.some((file) => isProduction(file) || namesIt(file)) &&
    view.isGivenTo(declared, (library) => library === 'java.lang.Class')
  );
}

/** Whatever makes objects or a schema from a class may heed them. Only the common mappers are known not to. */
function isReadWithItsClass(view: Viewpoint, element: Element, owner: Element): boolean {
  const { facets, heirs } = view.familyOf(owner);
  const isOpen = element.kind === 'method' && is(element, 'abstract');
  // A generator such as AutoValue implements the method, or a proxy does, as for a projection.
  if (isOpen && propertyOf(element) && heirs.every(({ header }) => header.form === 'interface'))
    return view.isRead(owner);
  if (isOpen)
    return (
      facets.has('members') && heirs.some((heir) => heir !== owner && is(heir, 'abstract') && reads(heir, 'members'))
    );
  if (element.header.form === 'constructor') return parametersOf(element).length > 0 && view.isRead(owner);
  if ((element.kind !== 'field' && !propertyOf(element)) || is(element, 'static')) return false;
  // An API description lists a property that may not be null as required.
  const isRequired = element.header.annotations.some(({ name }) => /^No[nt]Null$/i.test(name));
  if (isRequired && describesItsApi(view) && view.isRead(owner)) return true;
  return view.isGivenTo(owner, mayReadNullness);
}

/** Spring Data checks arguments and results against them. */
function isRepository(view: Viewpoint, declared: Element): boolean {
  return declared.header.form === 'interface' && view.extendsFramework(declared);
}

/** Kotlin's compiler adds and drops its checks for null by them. */
function isSeenByKotlin({ tree }: Viewpoint, element: Element, owner: Element): boolean {
  // Lombok copies them from a private field to its getter.
  const isCopied = element.kind === 'field' && [element, owner].some((each) => reads(each, 'properties'));
  if (visibilityOf(element) === 'private' && !isCopied) return false;
  const property = element.name.replace(/^[gs]et(.)/, (_, initial: string) => initial.toLowerCase());
  const names = new Set([owner.name, element.name, property]);
  return [...names].some((name) =>
    tree.surroundings.resources(name).some(({ path }) => /(?<!\.gradle)\.kts?$/.test(path)),
  );
}

/** The package lines of a `package-info.java` that differ only by a default of nullness on which nothing acts. */
export function idleDefaults(view: Viewpoint, { before, after }: FilePair): Chunk[] {
  const versions = [before, after].filter((file) => file !== null);
  const { path, packageName } = versions[0]!;
  if (!path.endsWith('package-info.java') || versions.some((file) => file.packageName !== packageName)) return [];
  const isAnnotated = versions.flatMap(packageLines).some(({ declaration }) => declaration.tokens[0] === '@');
  if (!isAnnotated || !versions.every(setsOnlyNullness)) return [];
  const classes = view.tree.sources
    .mentioning(packageName)
    ?.flatMap((file) => (file.packageName === packageName ? file.members : []));
  return classes?.every((each) => !actsOnNullness(view, each)) ? versions.flatMap(packageLines) : [];
}

function packageLines({ chunks }: SourceFile): Chunk[] {
  return chunks.filter(({ declaration }) => declaration.role === 'package');
}

function setsOnlyNullness(file: SourceFile): boolean {
  const annotations = packageLines(file).flatMap(({ declaration }) => readModifiers(declaration.tokens, 0).annotations);
  return annotations.every(({ name }) => isNullness(name, file));
}
