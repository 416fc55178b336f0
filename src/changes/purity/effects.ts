import { bind, innerClassesAt } from '../../java/binding.ts';
import { bodyOf } from '../../java/body.ts';
import { is, visibilityOf } from '../../java/elements.ts';
import { isWritten } from '../../java/locals.ts';
import type { Element } from '../../java/source-file.ts';
import { assigns, isLiteral, isName, isNumber, PRIMITIVES, partner, words } from '../../java/tokens.ts';
import { keysOf, type Slot, type Term } from './normal-form.ts';

/**
 * What evaluating an expression involves. A `constant` gives the same value anywhere in its scope and cannot fail; a
 * `read` depends on when it runs, or can throw; an `effect` can also change something.
 */
export type Nature = 'constant' | 'read' | 'effect';

const HARMLESS = words('( ) . + - * ! ~ & | ^ < > <= >= == != && || << ? : null this class instanceof');

export function natureOf(terms: readonly Term[]): Nature {
  const keys = keysOf(terms);
  const computes = keys.some((key) => /^([-+*!~&|^<>?]|<<|[<>]=|&&|\|\|)$/.test(key));
  let nature: Nature = 'constant';
  for (const [at, term] of terms.entries()) {
    const { key, slot } = term;
    if (term.body || key === 'new' || key === '->' || key === '::' || assigns(keys, at) || opensCall(keys, at))
      return 'effect';
    if (slot) {
      // Joining an object to a string calls its `toString`, and any other operator may unbox a null.
      if (!isPlainValue(slot) && (keys[at - 1] === '+' || keys[at + 1] === '+')) return 'effect';
      if (isReassigned(slot) || keys[at + 1] === '.' || (computes && !isPlainValue(slot))) nature = 'read';
    } else if (isName(key)) {
      if (isStable(term) && keys[at - 1] !== ')') continue;
      if (keys[at - 1] === '+' || keys[at + 1] === '+') return 'effect';
      nature = 'read';
    } else if (key === '/' || key === '%') {
      if (!isNumber(keys[at + 1] ?? '') || Number.parseFloat(keys[at + 1]!) === 0) nature = 'read';
    } else if (!HARMLESS.has(key) && !isLiteral(key) && !PRIMITIVES.has(key)) nature = 'read';
    if (keys[at - 1] === ')' && (slot || isName(key) || key === '(') && !PRIMITIVES.has(keys[at - 2]!)) nature = 'read';
  }
  return nature;
}

/** Whether the key at `at` opens the arguments of a call or a creation. */
export function opensCall(keys: readonly string[], at: number): boolean {
  const before = keys[at - 1];
  return keys[at] === '(' && (isName(before) || before === '>' || before === 'this' || before === 'super');
}

/** Whether the term at `at` is always evaluated, once, and before anything that a value of that nature could notice. */
export function comesFirst(terms: readonly Term[], at: number, nature: Nature): boolean {
  const keys = keysOf(terms);
  for (let i = 0; i < at; i++) {
    const key = keys[i]!;
    if (key === '&&' || key === '||' || key === '?' || key === '->' || key === 'assert' || terms[i]!.body) return false;
    if (key === '++' || key === '--' || (opensCall(keys, i) && partner(keys, i) < at)) return false;
    if (assigns(keys, i) && !isOutermost(keys, i)) return false;
    const read = isName(key) && keys[i + 1] !== '(' && keys[i + 1] !== '=' && keys[i - 1] !== 'new';
    if (
      nature === 'effect' &&
      ((read && !isStable(terms[i]!)) || (key === ']' && keys[i + 1] !== '=' && keys[i - 1] !== '['))
    ) {
      return false;
    }
  }
  return true;
}

function isOutermost(keys: readonly string[], at: number): boolean {
  return (
    keys
      .slice(0, at)
      .reduce((depth, key) => depth + Number(key === '(' || key === '[') - Number(key === ')' || key === ']'), 0) === 0
  );
}

export function isReassigned({ local, frame, reassigned }: Slot): boolean {
  if (reassigned) return true;
  const writes = local.uses.filter((use) => isWritten(frame.element.tokens, use)).length;
  const declaredEmpty = local.role === 'variable' && local.statement.kind === 'simple' && !local.initialiser;
  return writes > Number(declaredEmpty);
}

function isPlainValue({ local: { type, dimensions }, frame }: Slot): boolean {
  const name = type && type.end - type.start === 1 && dimensions === 0 ? frame.element.tokens[type.start]! : '';
  return PRIMITIVES.has(name) || name === 'String';
}

/** Whether a name is a package, a class, or a field that keeps its value. */
export function isStable({ frame, token }: Term): boolean {
  if (!frame) return false;
  const binding = bind(frame.program, frame.element, token);
  if (binding.kind === 'type' || binding.kind === 'package') return true;
  if (binding.kind === 'members') {
    // While an object is being built, even its final fields are still changing.
    const building = frame.element.header.form !== 'method';
    return binding.members.every((member) => (!building || is(member, 'static')) && keepsItsValue(member));
  }
  const name = frame.element.tokens[token]!;
  return binding.kind === 'foreign' && (binding.owner === 'java.lang.System' || /^[A-Z\d_]+$/.test(name));
}

function keepsItsValue(field: Element): boolean {
  if (field.kind !== 'field' || is(field, 'final')) return field.kind === 'field';
  if (visibilityOf(field) !== 'private' || field.header.modifiers.includes('volatile')) return false;
  return field.file.classes.every(({ members }) => members.every((member) => !reassigns(member, field)));
}

/** A constructor sets a field before any method reads it, and a test's set-up before any test does. */
function reassigns(member: Element, field: Element): boolean {
  const { tokens, header } = member;
  const writes = tokens.flatMap((token, at) => (token === field.name && isWritten(tokens, at) ? at : []));
  if (header === field.header || writes.length === 0) return false;
  const setsUp =
    header.annotations.some(({ name }) => /^Before(Each|Class|All)?$/.test(name)) || member.signature === 'setUp()';
  const first = setsUp || (header.form === 'constructor' && !is(field, 'static'));
  const { localAt } = bodyOf(member);
  return writes.some(
    (at) => !localAt[at] && (!first || innerClassesAt(member, at).length > 0 || tokens.lastIndexOf('->', at) >= 0),
  );
}
