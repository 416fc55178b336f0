import { findMembers } from '../../../java/binding.ts';
import { is } from '../../../java/elements.ts';
import { STRING, UNBOXED } from '../../../java/jdk.ts';
import { words } from '../../../java/tokens.ts';
import { isPrimitive, NULL, sameType, type Type } from '../../../java/typing.ts';
import { isInferred, keysOf, spelling, type Term, typeOfSlot } from '../normal-form.ts';
import { callAround, calleesOf } from '../overloads.ts';

/**
 * Whether an expression of type `actual` means the same in the place of the terms from `start` to `end` as it did when
 * it passed through a variable, parameter or result of type `declared`. Null is an unknown type.
 */
export function fitsUnconverted(
  declared: Type | null,
  actual: Type | null,
  terms: readonly Term[],
  start: number,
  end: number,
): boolean {
  if (!declared) return false;
  const keys = keysOf(terms);
  if (isNamed(declared, 'int') && mayBeNarrowed(terms, start)) return false;
  if (sameType(declared, actual)) return keys[end] !== '.' || !actual!.held() || declared.held() !== null;
  const callee = terms[callAround(keys, start, end)];
  if (isNamed(declared, 'boolean')) return !callee && isTested(keys, start, end);
  if (converts(declared) || (actual && converts(actual))) return false;
  // No other class can have been assigned to a `String`. But `valueOf` would take a generic result for a `char[]`.
  if (isNamed(declared, STRING) && actual?.name !== NULL) return !callee || spelling(callee) !== 'valueOf';
  if (keys[end] === '.') return findsSameMember(actual, terms, end + 1);
  const infers = keys[start - 1] === '=' && keys[end] === ';' && isInferred(terms[start - 2]?.slot);
  const combined = ['+', '?', ':'].includes(keys[start - 1]!) || keys[end] === '+' || keys[end] === ':';
  return !infers && !combined && (!callee || calleesOf(callee) === 'one');
}

/** `remove(int)` and `remove(Object)` are the JDK's trap; in the repository any overload, field or static method is. */
function findsSameMember(receiver: Type | null, terms: readonly Term[], at: number): boolean {
  const term = terms[at]!;
  const name = spelling(term);
  if (!receiver?.element || !term.frame) return name !== 'remove';
  if (terms[at + 1]?.key !== '(') return false;
  const found = findMembers(
    term.frame.program.hierarchy(receiver.element),
    { name, kind: 'method', arity: null },
    null,
  );
  return found.kind !== 'members' || (found.members.length === 1 && !is(found.members[0]!, 'static'));
}

/** In `c ? 'x' : i` the result is a `char` if `i` is a constant, and an `int` otherwise. */
function mayBeNarrowed(terms: readonly Term[], start: number): boolean {
  if (terms[start - 1]?.key !== '?' && terms[start - 1]?.key !== ':') return false;
  return terms.some(({ key, slot }) => /^('|char$|byte$|short$)/.test(slot ? (typeOfSlot(slot)?.name ?? '') : key));
}

/** Whether giving a value this type can widen, narrow, box or unbox it. */
export function converts(type: Type): boolean {
  return isPrimitive(type) || (type.dimensions === 0 && UNBOXED.has(type.name));
}

function isNamed(type: Type, name: string): boolean {
  return type.name === name && type.dimensions === 0;
}

const LOGICAL = words('! && ||');

/** Whether the value is unboxed where it stands. */
function isTested(keys: readonly string[], start: number, end: number): boolean {
  const neighbours = [keys[start - 1]!, keys[end]!];
  if (neighbours.includes('==') || neighbours.includes('!=')) return false;
  const condition = (keys[start - 2] === 'if' || keys[start - 2] === 'while') && keys[end] === ')';
  return condition || neighbours.some((key) => LOGICAL.has(key));
}
