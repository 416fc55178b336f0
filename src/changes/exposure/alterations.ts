import { sourceSetOf } from '../../builds/source-sets.ts';
import { UNKNOWN } from '../../conventions/annotation-table.ts';
import { conventionOf, isNullness } from '../../conventions/annotations.ts';
import { declaredType, is, parameterNames, parametersOf, visibilityOf } from '../../java/elements.ts';
import type { Annotation } from '../../java/header.ts';
import type { Element } from '../../java/source-file.ts';
import { spell } from '../../java/tokens.ts';
import type { ElementPair } from '../matching/types.ts';

/** What a refactoring does to a declaration that Java's callers follow, and others may not. */
export type Alteration =
  | 'name'
  /** It has another class, or as a class another package or outer class. */
  | 'place'
  | 'sourceSet'
  | 'access'
  | 'static'
  | 'final'
  | 'abstract'
  | 'throws'
  | 'parameters'
  | 'parameterNames'
  | 'typeArguments'
  | 'annotationOrder'
  | 'nullness'
  /** It now stands on the other side of a sibling of its kind. */
  | 'order'
  /** Only one version has it, as with an extracted method. */
  | 'presence';

/** A declaration that the proofs found to keep behaviour as far as Java goes. */
export interface Altered {
  before: Element | null;
  after: Element | null;
  /** Those of the two that exist. */
  versions: Element[];
  alterations: ReadonlySet<Alteration>;
}

export function altered(before: Element | null, after: Element | null, ...alterations: Alteration[]): Altered {
  return {
    before,
    after,
    versions: [before, after].filter((each) => each !== null),
    alterations: new Set(alterations),
  };
}

export function has({ alterations }: Altered, ...sought: Alteration[]): boolean {
  return sought.some((each) => alterations.has(each));
}

const ASPECTS: [Alteration, (element: Element) => unknown][] = [
  ['name', ({ name, header }) => (header.form === 'constructor' ? '' : name)],
  ['access', visibilityOf],
  ['static', (element) => is(element, 'static')],
  ['final', (element) => is(element, 'final') || element.header.modifiers.includes('sealed')],
  ['abstract', (element) => element.kind === 'class' && is(element, 'abstract')],
  [
    'throws',
    ({ tokens, header }) =>
      header.thrown
        .map((type) => spell(tokens, type))
        .sort()
        .join(),
  ],
  ['parameterNames', parameterNames],
  ['nullness', nullnessOf],
  ['typeArguments', (element) => element.kind === 'field' && /<[^?]/.test(declaredType(element).join(''))],
];

/** `reordered` says that the pair's parameters came, went or changed places. */
export function alterationsOf({ before, after, moved, identical }: ElementPair, reordered: boolean): Alteration[] {
  const found: Alteration[] = moved ? ['place'] : [];
  const elsewhere = before.file.path !== after.file.path && (moved || !after.owner);
  if (elsewhere && sourceSetOf(before.file) !== sourceSetOf(after.file)) found.push('sourceSet');
  if (identical) return found;
  for (const [alteration, read] of ASPECTS) if (read(before) !== read(after)) found.push(alteration);
  if (reordered) found.push('parameters');
  if (swapsAnnotations(before, after)) found.push('annotationOrder');
  return found;
}

/** Repeats of one annotation are read in order, as are those that register something, and perhaps unknown ones. */
function swapsAnnotations(before: Element, after: Element): boolean {
  const [old, current] = [before, after].map((element) =>
    [element.header, ...parametersOf(element)].flatMap(({ annotations }) =>
      annotations.length < 2 ? [] : inSignificantOrder(element, annotations),
    ),
  );
  // A constant among the values may be renamed in the same change.
  const masked = (texts: string[]): string[] => texts.map((text) => text.replace(/(?<![@"\w])[A-Z][A-Z_\d]*\b/g, '_'));
  return isShuffled(old!, current!) || isShuffled(masked(old!), masked(current!));
}

function isShuffled(old: string[], current: string[]): boolean {
  return old.join() !== current.join() && old.toSorted().join() === current.toSorted().join();
}

function inSignificantOrder(element: Element, annotations: readonly Annotation[]): string[] {
  const group = (each: Annotation): string => {
    const convention = conventionOf(element, each);
    return convention === UNKNOWN || convention.ordered ? '' : each.name;
  };
  return annotations
    .filter((each) => !conventionOf(element, each).inert)
    .sort((a, b) => Number(group(a) > group(b)) - Number(group(a) < group(b)))
    .map((each) => spell(element.tokens, each));
}

/** The nullness annotations of a declaration's header, with the parameter and the part of its type that each is on. */
function nullnessOf(element: Element): string {
  const { tokens, header, file } = element;
  const end = element.variable?.token ?? header.end;
  let found = '';
  for (let at = tokens.indexOf('@'); at >= 0 && at < end; at = tokens.indexOf('@', at + 1)) {
    const parameter = header.variables.findIndex(({ start, token }) => start <= at && at < token);
    if (!isNullness(tokens[at + 1]!, file)) continue;
    const depth = Math.max(0, at - ((header.variables[parameter] ?? header).type?.start ?? at));
    found += `${element.kind === 'field' ? -1 : parameter}${importOf(element, tokens[at + 1]!)}${depth} `;
  }
  return found;
}

function importOf({ file }: Element, name: string): string {
  return file.imports.find(({ simple }) => simple === name)?.name ?? name;
}
