import type { ChangeModel } from '../../changes/model.ts';
import { annotationNamed, annotationValue, constantStrings } from '../../java/annotations.ts';
import type { Annotation } from '../../java/header.ts';
import type { Program } from '../../java/program.ts';
import type { Element } from '../../java/source-file.ts';
import { readable } from '../../java/tokens.ts';
import { quoted } from '../../words.ts';
import { some } from '../phrases.ts';
import type { ClassChange, PublicName } from './types.ts';

export interface NameChanges<Name extends PublicName = PublicName> {
  renamed: { from: Name; to: Name }[];
  removed: Name[];
  added: Name[];
}

/** Compares what `namesOf` gives for both versions. Where it gives null for either, nothing is known. */
export function compareNames<Name extends PublicName>(
  model: ChangeModel,
  { before, after }: ClassChange,
  namesOf: (program: Program, declared: Element) => Name[] | null,
): NameChanges<Name> {
  const old = before ? namesOf(model.before, before) : [];
  const current = after ? namesOf(model.after, after) : [];
  const changes: NameChanges<Name> = { renamed: [], removed: [], added: [] };
  if (!old || !current) return changes;
  const [had, has] = [old, current].map((names) => new Set(names.map(({ name }) => name)));
  changes.added = current.filter(({ name }) => !had!.has(name));
  const gone = [...new Map(old.map((each) => [each.name, each])).values()].filter(({ name }) => !has!.has(name));
  for (const from of gone) {
    const successors = changes.added.filter(({ element }) => element === model.context.other(from.element));
    const alone = gone.filter(({ element }) => element === from.element).length === 1;
    if (successors.length === 1 && alone) {
      changes.renamed.push({ from, to: successors[0]! });
      changes.added = changes.added.filter((each) => each !== successors[0]);
    } else changes.removed.push(from);
  }
  return changes;
}

/** The strings that one of these annotations gives: undefined if it gives none, and null if they are not known. */
export function annotatedStrings(
  program: Program,
  element: Element,
  annotations: readonly Annotation[],
  names: string[],
  attributes: string[],
): string[] | null | undefined {
  const annotation = annotationNamed(annotations, ...names);
  const value = annotation && annotationValue(element, annotation, ...attributes);
  return value && constantStrings(program, element, value);
}

export function isAnnotated({ header }: Element, ...names: string[]): boolean {
  return annotationNamed(header.annotations, ...names) !== undefined;
}

/** Whether Spring maps requests to the method. */
export function isHandler({ header }: Element): boolean {
  return header.annotations.some(({ name }) => name.endsWith('Mapping'));
}

const MOST_LISTED = 4;

/** A name as the scanner holds it, for a sentence. Never pass a path, which is decoded already. */
export function code(text: string): string {
  return quoted(readable(text));
}

export function shortList(items: string[]): string {
  return some(items, MOST_LISTED);
}

/** "the column `a` becomes `b`", for one name or several. */
export function becomes(noun: string, renamed: NameChanges['renamed']): string {
  const [first, ...others] = renamed.map(({ from, to }) => `${code(from.name)} becomes ${code(to.name)}`);
  return shortList([`the ${noun} ${first}`, ...others]);
}

/** "the key `a` is" or "the keys `a` and `b` are". */
export function named(noun: string, names: readonly PublicName[]): string {
  const several = names.length > 1;
  return `the ${noun}${several ? 's' : ''} ${shortList(names.map(({ name }) => code(name)))} ${several ? 'are' : 'is'}`;
}

export function sentence(text: string): string {
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
}
