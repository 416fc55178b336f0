import { isPrimitive, type Type } from '../../../java/typing.ts';
import { matches, type Term, typeOfTerm } from '../normal-form/normal-form.ts';
import type { Place } from '../normal-form/places.ts';
import { loadsClass } from './class-loading.ts';
import { bindingOf, fieldOf, isReassigned, isStable } from './stability.ts';
import { mayBeBoxed, sortOf } from './values.ts';

/**
 * What evaluating an expression involves. A `constant` gives the same value anywhere in its scope and cannot fail; a
 * `read` depends on when it runs, or can throw; an `effect` can also change something.
 */
export type Nature = 'constant' | 'read' | 'effect';

/** What an expression may throw: nothing, only a `NullPointerException`, or something else. */
export type Failure = 'none' | 'null' | 'other';

/**
 * One step of an evaluation. It reads a local variable or other state that may change, makes a function, may fail in one
 * of two ways, or may do anything.
 */
type Step = 'local' | 'state' | 'function' | 'null' | 'other' | 'effect';

/** `target` is the type of the variable that gets the value, which may unbox it. */
export function natureOf(term: Term, target: Type | null = null): Nature {
  const steps = stepsInto(term, target);
  return steps.has('effect') || steps.has('function') ? 'effect' : steps.size > 0 ? 'read' : 'constant';
}

export function failureOf(term: Term, target: Type | null = null): Failure {
  return failureIn(stepsInto(term, target));
}

/** Whether it shows which of two expressions was evaluated first, when both fail. */
export function differ(one: Failure, other: Failure): boolean {
  return one !== 'none' && other !== 'none' && (one === 'other' || other === 'other');
}

/** Whether the term is always evaluated, once, and before anything that a value of that nature could notice. */
export function comesFirst(place: Place, nature: Nature, failure: Failure = 'other'): boolean {
  const steps = new Set<Step>();
  for (let { parent, index } = place; parent; { parent, index } = parent) {
    const { term } = parent;
    if (isConditional(term, index)) return false;
    if (term.kind === 'new' && initialisesClass(term)) return false;
    // An assignment checks its object and its index only once it has its value.
    if (matches(term, 'assignment', '=') && index === 1) addOperands(term.parts[0]!, steps);
    else addOperands(term, steps, index);
  }
  if (steps.has('effect')) return false;
  const earlier = failureIn(steps);
  return nature === 'effect' ? earlier === 'none' && !steps.has('state') : !differ(earlier, failure);
}

/** The terms that are evaluated before the one in this place, without the variables that are only assigned. */
export function earlierTerms({ parent, index }: Place): Term[] {
  if (!parent) return [];
  const earlier = parent.term.parts.slice(0, index);
  return [...earlierTerms(parent), ...earlier.filter(({ slot }) => !slot || !matches(parent.term, 'assignment', '='))];
}

export function isAssignment({ kind, key }: Term): boolean {
  return kind === 'assignment' || (kind === 'unary' && key.length > 1);
}

/** Whether the part may not be evaluated, or is evaluated later. */
function isConditional(term: Term, index: number): boolean {
  if (term.kind === 'lambda' || term.kind === 'run') return true;
  return index > 0 && (term.kind === 'conditional' || matches(term, 'binary', '&&', '||'));
}

function failureIn(steps: ReadonlySet<Step>): Failure {
  return steps.has('other') ? 'other' : steps.has('null') ? 'null' : 'none';
}

function stepsInto(term: Term, target: Type | null): Set<Step> {
  const steps = new Set<Step>();
  addSteps(term, steps);
  if (target && isPrimitive(target) && mayBeBoxed(term)) steps.add('null');
  return steps;
}

function addSteps(term: Term, steps: Set<Step>): void {
  if (term.kind !== 'lambda') addOperands(term, steps);
  if (term.kind === 'access' && isDereferenced(term.parts[0]!)) steps.add('null');
  const own = stepOf(term);
  if (own) steps.add(own);
}

function addOperands(term: Term, steps: Set<Step>, count = term.parts.length): void {
  for (let index = 0; index < count && !steps.has('effect'); index++) {
    addSteps(term.parts[index]!, steps);
    const conversion = conversionOf(term, index);
    if (conversion) steps.add(conversion);
  }
}

/** What the term itself does, once its parts have their values. */
function stepOf(term: Term): Step | null {
  switch (term.kind) {
    case 'literal':
    case 'none':
    case 'this':
    case 'super':
    case 'classLiteral':
    case 'conditional':
    case 'narrowed':
      return null;
    case 'local':
      return isReassigned(term.slot!) ? 'local' : null;
    case 'name':
    case 'access':
      if (fieldOf(term)?.header.modifiers.includes('volatile') || initialisesClass(term)) return 'effect';
      return isStable(term) ? null : 'state';
    case 'instanceof':
      return term.parts.length > 1 ? 'effect' : null;
    case 'unary':
      return isAssignment(term) ? 'effect' : null;
    case 'binary':
      return (term.key === '/' || term.key === '%') && !isNonZero(term.parts[1]!) ? 'other' : null;
    case 'cast': {
      const type = typeOfTerm(term);
      return type && isPrimitive(type) && sortOf(term.parts[0]!) !== 'object' ? null : 'other';
    }
    case 'index':
      return 'other';
    case 'lambda':
      return 'function';
    case 'methodReference':
      return isDereferenced(term.parts[0]!) ? 'effect' : 'function';
    default:
      return 'effect';
  }
}

/** Joining an object to a string calls its `toString`, and any other operator may unbox a null. */
function conversionOf({ kind, key, parts }: Term, index: number): Step | null {
  const operand = parts[index]!;
  const unboxed = (): Step | null => (mayBeBoxed(operand) ? 'null' : null);
  switch (kind) {
    case 'binary':
    case 'assignment': {
      if (key[0] === '+') return sortOf(operand) === 'object' || sortOf(operand) === 'unknown' ? 'effect' : unboxed();
      const other = key === '==' || key === '!=' ? sortOf(parts[1 - index]!) : 'primitive';
      return other === 'primitive' || other === 'unknown' ? unboxed() : null;
    }
    case 'conditional': {
      const other = index === 0 ? 'primitive' : sortOf(parts[3 - index]!);
      return other === 'text' || other === 'object' ? null : unboxed();
    }
    case 'unary':
    case 'cast':
    case 'newArray':
      return unboxed();
    case 'index':
      return index === 1 ? unboxed() : null;
    case 'array':
    case 'call':
    case 'new':
    case 'constructorCall':
      return (index > 0 || kind === 'array') && sortOf(operand) === 'boxed' ? 'null' : null;
    default:
      return null;
  }
}

function isNonZero(term: Term): boolean {
  return term.kind === 'literal' && Number.parseFloat(term.key) > 0;
}

/** Whether a receiver is an object that may be null. */
function isDereferenced(receiver: Term): boolean {
  const { kind } = receiver;
  if (kind !== 'name' && kind !== 'access') return kind !== 'this' && kind !== 'super' && kind !== 'run';
  const binding = bindingOf(receiver)?.kind;
  return binding !== 'type' && binding !== 'package';
}

function initialisesClass({ frame, token }: Term): boolean {
  return !!frame && loadsClass(frame.program, frame.element, token);
}
