import { erasure } from '../java/header.ts';
import type { Program, TypeName } from '../java/program.ts';
import type { Element } from '../java/source-file.ts';
import { isName, items, PRIMITIVES, skipAnnotation, skipTypeArguments } from '../java/tokens.ts';
import type { Type } from './types.ts';

/** What type variables stand for. */
export type Bindings = ReadonlyMap<string, Type>;

function plainType(erased: string): Type {
  return { erased, generic: null, source: null };
}

export function typeOf(context: Element, written: readonly string[], bindings: Bindings): Type {
  const tokens = withoutAnnotations(written);
  const erased = erasure(tokens);
  const name = erased.replaceAll('[]', '');
  const bound = bindings.get(name);
  if (bound) return { ...bound, erased: bound.erased + erased.slice(name.length) };
  const names = tokens.filter((token, at) => isName(token) && tokens[at + 1] !== '.');
  const isFixed = tokens.includes('<') && !tokens.includes('?') && !names.some((each) => bindings.has(each));
  return { erased, generic: isFixed ? names.join() : null, source: { context, tokens } };
}

/** Adds an element's type parameters: the arguments given for them, or else their bounds. */
export function bind(element: Element, outer: Bindings, given: readonly Type[] = []): Bindings {
  const { typeParameters } = element.header;
  if (typeParameters.length === 0) return outer;
  const bindings = new Map(outer);
  const declared = typeParameters.map(({ start, end }) => withoutAnnotations(element.tokens.slice(start, end)));
  for (const [name] of declared) bindings.set(name!, plainType('Object'));
  for (const [at, [name, , ...bounds]] of declared.entries()) {
    const first = bounds.includes('&') ? bounds.slice(0, bounds.indexOf('&')) : bounds;
    const bound = first.length > 0 ? { ...typeOf(element, first, bindings), generic: null } : plainType('Object');
    bindings.set(name!, given[at] ? { ...given[at], bound: bound.erased } : { ...bound, variable: name });
  }
  return bindings;
}

export function typeArguments(context: Element, tokens: readonly string[], bindings: Bindings): Type[] {
  const open = tokens.indexOf('<');
  if (open < 0) return [];
  return items(tokens, open + 1, skipTypeArguments(tokens, open) - 1).map(({ start, end }) =>
    typeOf(context, tokens.slice(start, end), bindings),
  );
}

/** May throw `Pending`. */
export function resolve(program: Program, { source, erased }: Type): TypeName {
  if (!source) return { name: `?${erased}`, element: null };
  const { context, tokens } = source;
  return program.typeAt(
    { ...context, tokens, header: { ...context.header, typeParameters: [] } },
    { start: 0, end: tokens.length },
  );
}

/** Two types of one simple name can still be two classes. Files are read only where the imports differ. */
export function isSameClass(before: Program, old: Type, after: Program, current: Type): boolean {
  if (old.erased !== current.erased) return false;
  if (!old.source || !current.source || PRIMITIVES.has(old.source.tokens[0]!)) return true;
  const origin = ({ context: { file }, tokens }: NonNullable<Type['source']>): string =>
    tokens[1] === '.'
      ? tokens.join('')
      : (file.imports.find(({ simple }) => simple === tokens[0])?.name ?? file.packageName);
  if (origin(old.source) === origin(current.source)) return true;
  const [was, is] = [resolve(before, old).name, resolve(after, current).name];
  return was === is || was.startsWith('?') || is.startsWith('?');
}

/** Whether a type parameter gains a bound where it had none, or one more. */
export function hasTighterBounds(old: Element, now: Element): boolean {
  const was = boundsOf(old);
  return boundsOf(now).some((bounds, at) => at < was.length && bounds > was[at]!);
}

/** How many bounds each type parameter has. */
export function boundsOf({ tokens, header }: Element): number[] {
  return header.typeParameters.map(({ start, end }) => {
    const written = tokens.slice(start, end);
    const bounds = written.includes('extends') ? written.slice(written.indexOf('extends') + 1) : [];
    return bounds.some((token) => isName(token) && token !== 'Object') ? bounds.join('').split('&').length : 0;
  });
}

function withoutAnnotations(tokens: readonly string[]): readonly string[] {
  if (!tokens.includes('@')) return tokens;
  const kept: string[] = [];
  for (let at = 0; at < tokens.length; ) {
    const end = skipAnnotation(tokens, at);
    if (end === at) kept.push(tokens[at++]!);
    else at = end;
  }
  return kept;
}
