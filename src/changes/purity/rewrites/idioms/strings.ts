import { STRING, UNBOXED } from '../../../../java/jdk.ts';
import { isString } from '../../../../java/tokens.ts';
import { isPrimitive } from '../../../../java/typing.ts';
import { isNamed, mayFold } from '../../evaluation/values.ts';
import { joinedKey } from '../../normal-form/literals.ts';
import { calls, made, matches, spelling, type Term, typeOfTerm } from '../../normal-form/normal-form.ts';
import { splitsAt } from './comparisons.ts';
import { ownerOf } from './static-calls.ts';

/** Writes `"a" + "b"` as `"ab"`, also after other operands. */
export function joinLiterals(term: Term): Term | null {
  const [left, right] = term.parts as [Term, Term];
  if (!matches(term, 'binary', '+') || right.kind !== 'literal') return null;
  const last = matches(left, 'binary', '+') ? left.parts[1]! : left;
  const key = last.kind === 'literal' && joinedKey(last.key, right.key);
  if (!key) return null;
  return last === left ? made('literal', key) : { ...term, parts: [left.parts[0]!, made('literal', key)] };
}

/** Writes `"…".formatted(a)` and `String.format("…", a)` alike. Any other format might be null. */
export function asFormat(term: Term): Term | null {
  if (term.kind !== 'call') return null;
  const isFormat = spelling(term) === 'format' && term.parts[1]?.kind === 'literal' && ownerOf(term) === STRING;
  const parts = isFormat ? term.parts.slice(1) : term.parts;
  const isText = parts[0]!.kind === 'literal' && isString(parts[0]!.key);
  return isText && (isFormat || spelling(term) === 'formatted') ? { ...term, key: 'formatted', parts } : null;
}

/** Writes `String.valueOf(n)` and `Integer.toString(n)` as `"" + n`, for a primitive that is no constant. */
export function asJoin(term: Term): Term | null {
  const name = spelling(term);
  const [, value, more] = term.parts;
  if (term.kind !== 'call' || !value || more || (name !== 'valueOf' && name !== 'toString')) return null;
  const type = typeOfTerm(value);
  const owner = ownerOf(term) ?? '';
  if (
    !type ||
    !isPrimitive(type) ||
    type.name === 'boolean' ||
    (mayFold(value) && value.slot?.local.initialiser !== null)
  )
    return null;
  const prints = name === 'valueOf' ? owner === STRING : UNBOXED.get(owner) === type.name;
  return prints ? made('binary', '+', made('literal', '""'), value) : null;
}

/** Writes `s.equals("")` as `s.isEmpty()`. */
export function asEmptyString(term: Term): Term | null {
  const isTest = calls(term, 'equals', 1) && matches(term.parts[1], 'literal', '""');
  return isTest && isNamed(typeOfTerm(term.parts[0]!), STRING) ? made('call', 'isEmpty', term.parts[0]!) : null;
}

/** Writes `s.indexOf(t) >= 0` as `s.contains(t)`, for two strings. */
export function asContains(term: Term): Term | null {
  const call = term.parts[0];
  const side = calls(call, 'indexOf', 1) && splitsAt(term, 0);
  if (!side || !call!.parts.every((part) => isNamed(typeOfTerm(part), STRING))) return null;
  const contains = made('call', 'contains', ...call!.parts);
  return side === 'above' ? contains : made('unary', '!', contains);
}
