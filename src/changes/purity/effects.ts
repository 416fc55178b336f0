import { bind } from '../../java/binding.ts';
import type { Variable } from '../../java/header.ts';
import type { Element } from '../../java/source-file.ts';
import { assigns, closes, isLiteral, isName, isNumber, opens, PRIMITIVES, partner, words } from '../../java/tokens.ts';
import { keysOf, spelling, type Term } from './normal-form.ts';
import { opensCall } from './overloads.ts';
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

export function natureOf(terms: readonly Term[]): Nature {
  const keys = keysOf(terms);
  const joins = keys.includes('+');
  const unboxes = keys.some((key) => OPERATORS.has(key) || PRIMITIVES.has(key));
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
    const dereferenced = keys[at + 1] === '.' && (term.slot || fieldOf(term));
    if (object || dereferenced || varies(term)) nature = 'read';
  }
  return nature;
}

/** Whether the term at `at` is always evaluated, once, and before anything that a value of that nature could notice. */
export function comesFirst(terms: readonly Term[], at: number, nature: Nature): boolean {
  const keys = keysOf(terms);
  return terms.slice(0, at).every(({ key, body }, i) => {
    if (CONDITIONAL.has(key) || body || key === '++' || key === '--') return false;
    if ((opensCall(keys, i) && partner(keys, i) < at) || (assigns(keys, i) && !isOutermost(keys, i))) return false;
    return nature !== 'effect' || !noticesEffects(terms, keys, i, at);
  });
}

/** Whether what is evaluated at `i` reads state, or can throw, before the term at `at` has its turn. */
function noticesEffects(terms: readonly Term[], keys: readonly string[], i: number, at: number): boolean {
  const [before, key, after] = [keys[i - 1], keys[i]!, keys[i + 1]];
  if (after === '=') return false;
  if (key === ']') return before !== '[';
  if (mayFail(keys, i) && endsBefore(keys, i, at)) return true;
  if (after === '(' || before === 'new' || !isOperand(terms[i]!)) return false;
  if ((before === '+' || after === '+') && isObjectOperand(terms, i)) return true;
  return !terms[i]!.slot && varies(terms[i]!);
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
