import { bind, findMembers } from '../../../java/binding.ts';
import { isVarargs } from '../../../java/elements.ts';
import { STRING, UNBOXED } from '../../../java/jdk.ts';
import { closes, isName, opens, partner } from '../../../java/tokens.ts';
import { isPrimitive, sameType, type Type } from '../../../java/typing.ts';
import { opensCall } from '../effects.ts';
import { keysOf, type Term } from '../normal-form.ts';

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
  if (sameType(declared, actual)) return true;
  if (!declared) return false;
  const keys = keysOf(terms);
  const call = callAround(keys, start, end);
  const passedOn = call >= 0 && !hasOneCallee(terms, call);
  if (declared.name === 'boolean' && declared.dimensions === 0) return call < 0 && isTested(keys, start, end);
  if (converts(declared) || (actual && converts(actual))) return false;
  // No other class can have been assigned to a `String`.
  if (declared.name === STRING && declared.dimensions === 0) return true;
  if (keys[end] !== '.')
    return !passedOn && !['+', '?', ':'].includes(keys[start - 1]!) && keys[end] !== '+' && keys[end] !== ':';
  // `remove(int)` and `remove(Object)` are the JDK's trap; in the repository any overload or static member is.
  const name = terms[end + 1]!;
  if (!actual?.element || !name.frame) return name.frame?.element.tokens[name.token] !== 'remove';
  const use = { name: name.frame.element.tokens[name.token]!, kind: 'method', arity: null } as const;
  const found = findMembers(name.frame.program.hierarchy(actual.element), use, null);
  return keys[end + 2] === '(' && (found.kind !== 'members' || found.members.length === 1);
}

function converts(type: Type): boolean {
  return isPrimitive(type) || (type.dimensions === 0 && UNBOXED.has(type.name));
}

function isTested(keys: readonly string[], start: number, end: number): boolean {
  const operators = ['!', '&&', '||'];
  if (operators.includes(keys[start - 1]!) || operators.includes(keys[end]!)) return true;
  return (keys[start - 2] === 'if' || keys[start - 2] === 'while') && keys[end] === ')';
}

/** The parenthesis of the call that has exactly these terms as an argument, or -1. */
export function callAround(keys: readonly string[], start: number, end: number): number {
  if (!['(', ','].includes(keys[start - 1]!) || ![')', ','].includes(keys[end]!)) return -1;
  let at = start - 1;
  for (; at >= 0 && !opens(keys[at]); at--) if (closes(keys[at])) at = partner(keys, at);
  return opensCall(keys, at) ? at : -1;
}

/** Whether the call at `open` can mean only one method of the repository, whatever its arguments' types. */
export function hasOneCallee(terms: readonly Term[], open: number): boolean {
  const { frame, token } = terms[open - 1]!;
  if (!frame || !isName(frame.element.tokens[token])) return false;
  const binding = bind(frame.program, frame.element, token);
  const owner =
    binding.kind === 'type' ? binding.type.element : binding.kind === 'members' ? binding.members[0]?.owner : null;
  if (!owner) return false;
  const name = frame.element.tokens[token]!;
  const namesakes = frame.program
    .hierarchy(owner)
    .known.flatMap(({ members }) => members.filter((each) => each.kind === 'method' && each.name === name));
  const arity = binding.kind === 'members' ? binding.members[0]!.header.variables.length : -1;
  const rivals = namesakes.filter((each) => arity < 0 || each.header.variables.length === arity);
  return new Set(rivals.map(({ signature }) => signature)).size === 1 && !namesakes.some(isVarargs);
}
