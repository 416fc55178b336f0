import { bind } from '../../../java/binding.ts';
import type { Variable } from '../../../java/header.ts';
import { UNBOXED } from '../../../java/jdk.ts';
import type { Element } from '../../../java/source-file.ts';
import {
  assigns,
  closes,
  isLiteral,
  isName,
  isNumber,
  opens,
  PRIMITIVES,
  partner,
  words,
} from '../../../java/tokens.ts';
import { isPrimitive, type Type, variableType } from '../../../java/typing.ts';
import { opensCall } from '../bindings/overloads.ts';
import { keysOf, spelling, type Term, typeOfSlot } from '../normal-form/normal-form.ts';
import { loadsClass } from './class-loading.ts';
import { isReassigned, isStable } from './stability.ts';

/**
 * What evaluating an expression involves. A `constant` gives the same value anywhere in its scope and cannot fail; a
 * `read` depends on when it runs, or can throw; an `effect` can also change something.
 */
export type Nature = 'constant' | 'read' | 'effect';

const OPERATORS = words('+ - * ! ~ & | ^ < > <= >= && || << ? / %');
const HARMLESS = words('( ) . == != : null class instanceof');
const TESTS_REFERENCE = words('== != instanceof');
/** What follows one of these may not be evaluated. */
const CONDITIONAL = words('&& || ? -> assert');

/** What an expression may throw: nothing, only a `NullPointerException`, or something else. */
export type Failure = 'none' | 'null' | 'other';

/** `target` is the type of the variable that gets the value, which may unbox it. */
export function natureOf(terms: readonly Term[], target: Type | null = null): Nature {
  const keys = keysOf(terms);
  const joins = keys.includes('+');
  const unboxes = (!!target && isPrimitive(target)) || keys.some((key) => OPERATORS.has(key) || PRIMITIVES.has(key));
  let nature: Nature = 'constant';
  for (const [at, term] of terms.entries()) {
    const { key } = term;
    if (term.body || key === 'new' || key === '->' || key === '::' || assigns(keys, at) || opensCall(keys, at))
      return 'effect';
    if (mayFail(keys, at)) nature = 'read';
    if (!isOperand(term)) {
      if (!OPERATORS.has(key) && !HARMLESS.has(key) && !isLiteral(key) && !PRIMITIVES.has(key)) nature = 'read';
      continue;
    }
    // Joining an object to a string calls its `toString`, and any other operator may unbox a null.
    const object = unboxes && isObjectOperand(terms, at);
    if ((object && joins) || fieldOf(term)?.header.modifiers.includes('volatile')) return 'effect';
    if (initialises(term)) return 'effect';
    const dereferenced = keys[at + 1] === '.' && (term.slot || fieldOf(term));
    if (object || dereferenced || varies(term)) nature = 'read';
  }
  return nature;
}

export function failureOf(terms: readonly Term[], target: Type | null): Failure {
  const keys = keysOf(terms);
  const failures = terms.map((_, at) => failureAt(terms, keys, at, terms.length + 1));
  if (failures.includes('other')) return 'other';
  const unboxed = target && isPrimitive(target) && terms.some(isBoxed);
  return unboxed || failures.includes('null') ? 'null' : 'none';
}

/** Whether it shows which of two expressions was evaluated first, when both fail. */
export function differ(one: Failure, other: Failure): boolean {
  return one !== 'none' && other !== 'none' && (one === 'other' || other === 'other');
}

/** Whether the term at `at` is always evaluated, once, and before anything that a value of that nature could notice. */
export function comesFirst(terms: readonly Term[], at: number, nature: Nature, failure: Failure = 'other'): boolean {
  const keys = keysOf(terms);
  return terms.slice(0, at).every(({ key, body }, i) => {
    if (CONDITIONAL.has(key) || body || key === '++' || key === '--') return false;
    if ((opensCall(keys, i) && partner(keys, i) < at) || (assigns(keys, i) && !isOutermost(keys, i))) return false;
    if (initialises(terms[i]!) || callsToString(terms, i)) return false;
    const earlier = failureAt(terms, keys, i, at);
    return nature === 'effect' ? earlier === 'none' && !readsState(terms, i) : !differ(earlier, failure);
  });
}

/** What the term at `i` may throw before the term at `limit` has its turn. */
function failureAt(terms: readonly Term[], keys: readonly string[], i: number, limit: number): Failure {
  const [before, key, after] = [keys[i - 1], keys[i]!, keys[i + 1] ?? ''];
  // An assignment checks its object and its index only once it has its value.
  if (after === '=') return 'none';
  if (key === ']') return before === '[' ? 'none' : 'other';
  if (mayFail(keys, i) && (limit > keys.length || endsBefore(keys, i, limit))) return 'other';
  const object = before === '.' && after !== '(' ? terms[i - 2] : null;
  if (object && (object.slot || fieldOf(object) || closes(object.key))) return 'null';
  const operated = OPERATORS.has(after) || OPERATORS.has(before ?? '') || /^([,\]]|[=!]=|.=)$/.test(after);
  return operated && keys[i + 2] !== 'null' && isBoxed(terms[i]!) ? 'null' : 'none';
}

function isBoxed(term: Term): boolean {
  const field = isOperand(term) ? fieldOf(term) : null;
  const type = term.slot
    ? typeOfSlot(term.slot)
    : field?.variable && variableType(term.frame!.program, field, field.variable);
  return !!type && UNBOXED.has(type.name);
}

function isValue(terms: readonly Term[], i: number): boolean {
  const after = terms[i + 1]?.key;
  return after !== '=' && after !== '(' && terms[i - 1]?.key !== 'new' && isOperand(terms[i]!);
}

function callsToString(terms: readonly Term[], i: number): boolean {
  const joined = terms[i - 1]?.key === '+' || terms[i + 1]?.key === '+';
  return joined && isValue(terms, i) && isObjectOperand(terms, i) && !isBoxed(terms[i]!);
}

function readsState(terms: readonly Term[], i: number): boolean {
  return isValue(terms, i) && !terms[i]!.slot && varies(terms[i]!);
}

/** Whether the operation at `start` has all its operands before `limit`. */
function endsBefore(keys: readonly string[], start: number, limit: number): boolean {
  for (let at = start; at < limit; at++) {
    const key = keys[at]!;
    if (opens(key)) at = partner(keys, at);
    else if (at > start && (closes(key) || key === ',' || OPERATORS.has(key) || TESTS_REFERENCE.has(key))) return true;
  }
  return false;
}

/** A division by what may be zero, or the operand of a cast to a class. */
function mayFail(keys: readonly string[], at: number): boolean {
  const [key, next] = [keys[at]!, keys[at + 1] ?? ''];
  if (key === '/' || key === '%') return !isNumber(next) || Number.parseFloat(next) === 0;
  const starts = key === '' || key === '(' || key === 'this' || isName(key);
  return starts && keys[at - 1] === ')' && !PRIMITIVES.has(keys[at - 2]!);
}

function isOutermost(keys: readonly string[], at: number): boolean {
  return keys.slice(0, at).reduce((depth, key) => depth + Number(opens(key)) - Number(closes(key)), 0) === 0;
}

function isOperand({ key, slot }: Term): boolean {
  return slot !== null || key === 'this' || isName(key);
}

export function isThis({ key }: Term): boolean {
  return key === 'this' || key.startsWith('this@');
}

function varies(term: Term): boolean {
  return term.slot ? isReassigned(term.slot) : !isThis(term) && !isStable(term);
}

/** Whether an operator may be given anything other than a primitive or a string. */
function isObjectOperand(terms: readonly Term[], at: number): boolean {
  const term = terms[at]!;
  const [before, after] = [terms[at - 1]?.key ?? '', terms[at + 1]?.key ?? ''];
  if (after === '.' || before === 'instanceof') return false;
  if ([before, after].includes('==') || [before, after].includes('!=')) {
    if (terms[at + 2]?.key === 'null' || terms[at - 2]?.key === 'null') return false;
  } else if (after === 'instanceof') return false;
  if (term.slot) return !isPlain(term.slot.frame.element, term.slot.local);
  if (isThis(term)) return true;
  const field = fieldOf(term);
  if (field) return !field.variable || !isPlain(field, field.variable);
  return spelling(term) !== 'length' && !isStable(term);
}

/** An array counts as its elements do, since its own `toString` never changes. */
function isPlain({ tokens }: Element, { type }: Variable): boolean {
  const name = type ? tokens[type.start]! : '';
  return PRIMITIVES.has(name) || name === 'String';
}

function fieldOf(term: Term): Element | null {
  if (!term.frame || term.slot || isThis(term)) return null;
  const binding = bind(term.frame.program, term.frame.element, term.token);
  return binding.kind === 'members' && binding.members[0]?.kind === 'field' ? binding.members[0] : null;
}

function initialises({ frame, token, slot }: Term): boolean {
  return !!frame && !slot && isName(frame.element.tokens[token]) && loadsClass(frame.program, frame.element, token);
}
