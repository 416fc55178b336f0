import { STRING, UNBOXED } from '../../../java/jdk.ts';
import { words } from '../../../java/tokens.ts';
import { isPrimitive, type Type } from '../../../java/typing.ts';
import { matches, spelling, subterms, type Term, typeOfTerm } from '../normal-form/normal-form.ts';
import { bindingOf, isStable } from './stability.ts';

/** What an operator does with a value: `text` is a string or `null`, and an `object` any other that is never unboxed. */
export type Sort = 'primitive' | 'text' | 'boxed' | 'object' | 'unknown';

export function sortOf(term: Term): Sort {
  const { kind, key } = term;
  if (matches(term, 'literal', 'null')) return 'text';
  if (kind === 'instanceof' || (kind === 'unary' && key.length === 1) || (kind === 'binary' && key !== '+'))
    return 'primitive';
  if (kind === 'this' || kind === 'new' || kind === 'lambda' || kind === 'methodReference')
    return kind === 'new' && isBox(typeOfTerm(term)) ? 'boxed' : 'object';
  const type = typeOfTerm(term);
  if (type) return isPrimitive(type) ? 'primitive' : isNamed(type, STRING) ? 'text' : isBox(type) ? 'boxed' : 'object';
  // A library's constants are numbers, strings and enums, all of which print without an effect.
  const isConstant = (kind === 'name' || kind === 'access') && bindingOf(term)?.kind === 'foreign' && isStable(term);
  return kind === 'binary' || isConstant || (kind === 'access' && spelling(term) === 'length')
    ? 'primitive'
    : 'unknown';
}

export function mayBeBoxed(term: Term): boolean {
  const sort = sortOf(term);
  return sort === 'boxed' || sort === 'unknown';
}

function isBox(type: Type | null): boolean {
  return type?.dimensions === 0 && UNBOXED.has(type.name);
}

/** Whether giving a value this type can widen, narrow, box or unbox it. */
export function converts(type: Type): boolean {
  return isPrimitive(type) || isBox(type);
}

export function isNamed(type: Type | null, name: string): boolean {
  return type?.name === name && type.dimensions === 0;
}

const FOLDED = words('literal name access local unary binary conditional cast');

/** Whether the compiler may fold the value. */
export function mayFold(value: Term): boolean {
  return subterms([value]).every((term) => FOLDED.has(term.kind) && !matches(term, 'literal', 'null'));
}

/** Whether it may join strings. */
export function joins(value: Term): boolean {
  return subterms([value]).some((term) => matches(term, 'binary', '+'));
}
