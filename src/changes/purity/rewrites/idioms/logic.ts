import { isTested } from '../../evaluation/conversions.ts';
import { natureOf } from '../../evaluation/effects.ts';
import { isNamed } from '../../evaluation/values.ts';
import { made, matches, sameTerm, type Term, typeOfTerm } from '../../normal-form/normal-form.ts';
import { type Place, targetOf } from '../../normal-form/places.ts';
import { resultTypeOf } from '../flow.ts';
import { opposite } from './comparisons.ts';

/** Moves `!` inwards, groups `&&` and `||` from the left, and takes `true` and `false` out of other expressions. */
export function simplifyLogic(term: Term, place: Place): Term | null {
  const simpler = withoutLiterals(term);
  // The operators that are gone would have unboxed it.
  return simpler && (isPrimitiveBoolean(simpler) || isUnboxed(place)) ? simpler : null;
}

function withoutLiterals(term: Term): Term | null {
  const [first, second, third] = term.parts as [Term, Term, Term];
  if (matches(term, 'unary', '!')) return negated(first);
  if (matches(term, 'binary', '&&', '||')) return chained(term.key, first, second);
  if (matches(term, 'binary', '==', '!=')) {
    const equal = term.key === '==';
    if (term.parts.every((part) => matches(part, 'literal', 'null'))) return made('literal', String(equal));
    if (!isBoolean(second) || !isAnyBoolean(first)) return null;
    return equal === (second.key === 'true') ? first : negated(first);
  }
  if (term.kind !== 'conditional' || !isAnyBoolean(second) || !isAnyBoolean(third)) return null;
  if (isBoolean(second))
    return second.key === 'true' ? chained('||', first, third) : chained('&&', negated(first), third);
  if (isBoolean(third))
    return third.key === 'true' ? chained('||', negated(first), second) : chained('&&', first, second);
  return null;
}

/** The opposite of a condition. Like the condition, it may be a `Boolean`. */
export function negated(term: Term): Term {
  const { key, parts } = term;
  if (isBoolean(term)) return made('literal', String(key === 'false'));
  if (matches(term, 'unary', '!')) return parts[0]!;
  if (matches(term, 'binary', '&&', '||'))
    return chained(key === '&&' ? '||' : '&&', negated(parts[0]!), negated(parts[1]!));
  return opposite(term) ?? made('unary', '!', term);
}

/** Of a condition and its opposite, this holds for one. */
export function isNegative(term: Term): boolean {
  if (matches(term, 'binary', '<=', '>=')) return opposite(term) !== null;
  return matches(term, 'unary', '!') || matches(term, 'binary', '!=', '||');
}

/** Joins two conditions by `&&` or `||`. */
export function chained(operator: string, left: Term, right: Term): Term {
  const neutral = String(operator === '&&');
  if (matches(left, 'literal', neutral)) return right;
  if (matches(right, 'literal', neutral)) return left;
  if (matches(right, 'binary', operator))
    return chained(operator, chained(operator, left, right.parts[0]!), right.parts[1]!);
  if (operator !== '&&' || right.kind !== 'instanceof') return made('binary', operator, left, right);
  // Null is no instance of anything.
  const last = matches(left, 'binary', '&&') ? left.parts[1]! : left;
  const tested = matches(last, 'binary', '!=') && matches(last.parts[1], 'literal', 'null') ? last.parts[0]! : null;
  if (!tested || !sameTerm(tested, right.parts[0]!) || natureOf(tested) === 'effect')
    return made('binary', operator, left, right);
  return last === left ? right : chained(operator, left.parts[0]!, right);
}

export function isBoolean(term: Term): boolean {
  return matches(term, 'literal', 'true', 'false');
}

export function isPrimitiveBoolean(term: Term): boolean {
  if (term.kind === 'instanceof' || matches(term, 'unary', '!')) return true;
  if (matches(term, 'binary', '&&', '||', '==', '!=', '<', '>', '<=', '>=')) return true;
  return term.kind === 'conditional'
    ? term.parts.slice(1).every(isPrimitiveBoolean)
    : isNamed(typeOfTerm(term), 'boolean');
}

/** An `Object` can also be compared with `true`, or chosen beside it. The result of a library's call is taken for none. */
function isAnyBoolean(term: Term): boolean {
  if (isPrimitiveBoolean(term)) return true;
  const type = typeOfTerm(term);
  return type ? isNamed(type, 'java.lang.Boolean') : term.kind === 'call';
}

function isUnboxed(place: Place): boolean {
  const { parent, node } = place;
  const target = targetOf(place);
  if (target) return isPrimitiveBoolean(target);
  return isTested(place) || (!parent && node.kind === 'return' && resultTypeOf(node) === 'boolean');
}
