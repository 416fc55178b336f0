import { bind, findMembers } from '../../../java/binding.ts';
import { declaredType, is } from '../../../java/elements.ts';
import { STRING, UNBOXED } from '../../../java/jdk.ts';
import { isName, opens, partner, words } from '../../../java/tokens.ts';
import { isPrimitive, NULL, sameType, type Type, typeOf } from '../../../java/typing.ts';
import { callAround, calleesOf } from '../bindings/overloads.ts';
import { typeVariables } from '../context.ts';
import { isInferred, keysOf, spelling, type Term } from '../normal-form/normal-form.ts';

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
  if (keys[start - 1] === '(' && keys[end] === ')' && /^[(,=+?:]$/.test(keys[start - 2]!))
    return fitsUnconverted(declared, actual, terms, start - 1, end + 1);
  if (!isFinalType(declared) && !isIdentical(declared, actual) && choosesOverload(terms, start, end)) return false;
  if (sameType(declared, actual)) return keys[end] !== '.' || !actual!.held() || declared.held() !== null;
  const callee = terms[callAround(keys, start, end)];
  if (isNamed(declared, 'boolean')) return !callee && isTested(keys, start, end);
  if (converts(declared) || (actual && converts(actual))) return false;
  // No other class can have been assigned to a `String`. But `valueOf` would take a generic result for a `char[]`.
  if (isNamed(declared, STRING) && actual?.name !== NULL) return !callee || spelling(callee) !== 'valueOf';
  if (keys[end] === '.') return findsSameMember(actual, terms, end + 1);
  const infers = keys[start - 1] === '=' && keys[end] === ';' && isInferred(terms[start - 2]?.slot);
  const combined = ['+', '?', ':', '->'].includes(keys[start - 1]!) || keys[end] === '+' || keys[end] === ':';
  return !infers && !combined && (!callee || (calleesOf(callee) === 'one' && !passesTypeOn(callee)));
}

/** The same class with the same type arguments. */
function isIdentical(one: Type | null, other: Type | null): boolean {
  if (!sameType(one, other) || one!.wildcard !== other!.wildcard) return false;
  const [ours, theirs] = [one!.arguments(), other!.arguments()];
  return ours.length === theirs.length && ours.every((each, i) => isIdentical(each, theirs[i]!));
}

function isFinalType(type: Type): boolean {
  return converts(type) || isNamed(type, STRING);
}

/** Whether the terms, or a member or element of them whose type may follow theirs, are given to an overloaded method. */
function choosesOverload(terms: readonly Term[], start: number, end: number): boolean {
  const keys = keysOf(terms);
  let last = end;
  while (keys[last] === '.' || opens(keys[last])) last = keys[last] === '.' ? last + 2 : partner(keys, last) + 1;
  // The type also reaches the parameters of a lambda further down the chain.
  const arrow = keys.indexOf('->', end);
  const isOverloaded = (term: Term, at: number): boolean =>
    arrow < at && at < last && keys[at + 1] === '(' && calleesOf(term) === 'several';
  if (arrow >= 0 && terms.some(isOverloaded)) return true;
  const callee = terms[callAround(keys, start, last)];
  if (!callee || (calleesOf(callee) !== 'several' && !/^(valueOf|remove|asList)$/.test(spelling(callee)))) return false;
  const [{ frame, token }, closing] = [terms[start]!, terms[last]!];
  if (!frame || closing.frame !== frame || closing.token <= token) return true;
  const type = typeOf(frame.program, frame.element, { start: token, end: closing.token });
  return !type || !isFinalType(type);
}

/** A generic method gives its result a type that follows its arguments'. */
function passesTypeOn({ frame, token }: Term): boolean {
  const binding = bind(frame!.program, frame!.element, token);
  return (
    binding.kind === 'members' &&
    binding.members.some((method) => typeVariables(method).some((name) => declaredType(method).includes(name)))
  );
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

/** Library methods with a `char[]`, a `Throwable` or varargs among their overloads. */
const TAKES_ARRAYS = words(`valueOf asList of format formatted printf hash addAll join newArrayList newHashSet contains
  containsExactly trace debug info warn error`);

/** Getters and the like, which libraries seldom declare as `<T> T`. */
const SELDOM_GENERIC = /^(?!get(Value|Bean|Property|Attribute|Argument|Object|Data|Result|Field|As)$)(get|to)[A-Z]/;

/**
 * Whether a value's type may be inferred anew in the place of the terms. As an argument, the result of `<T> T get()`
 * takes the type of the most specific overload, or becomes the array of varargs.
 */
export function isInferredAnew(value: readonly Term[], terms: readonly Term[], start: number, end: number): boolean {
  const callee = terms[callAround(keysOf(terms), start, end)];
  const last = callee && value.at(-1)?.key === ')' ? value[partner(keysOf(value), value.length - 1) - 1] : null;
  if (!callee || !last?.frame || !isName(spelling(last)) || calleesOf(callee) === 'one') return false;
  const { program, element } = last.frame;
  const binding = bind(program, element, last.token);
  if (binding.kind === 'members')
    return binding.members.some((method) => typeVariables(method).includes(declaredType(method).join('')));
  if (SELDOM_GENERIC.test(spelling(last))) return false;
  const ours =
    callee.frame && isName(spelling(callee)) && bind(program, callee.frame.element, callee.token).kind === 'members';
  return ours || calleesOf(callee) === 'several' || TAKES_ARRAYS.has(spelling(callee));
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
