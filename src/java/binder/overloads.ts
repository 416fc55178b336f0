import { isVarargs, parametersOf } from '../elements.ts';
import { OBJECT } from '../jdk.ts';
import type { Program } from '../program.ts';
import type { Element } from '../source-file.ts';
import { functionOf } from './functions.ts';
import { type Candidates, memberType, withoutOverridden } from './members.ts';
import { parameterNamesOf } from './overriding.ts';
import { type Answer, asSuper, isSubtype, isSurelyNot } from './supertypes.ts';
import {
  arrayOf,
  boundsOf,
  boxed,
  erased,
  isPrimitive,
  named,
  parameterType,
  primitiveIn,
  sameType,
  type Type,
} from './types.ts';

/** A value of a type, which may be unknown, or a lambda or method reference. */
export type Argument = Type | null | FunctionArgument;

export interface FunctionArgument {
  /** Null for a method reference. */
  arity: number | null;
  /** Whether its body can be that of a `void` method, and that of one with a result. */
  fitsVoid: boolean;
  fitsValue: boolean;
}

export function isFunction(argument: Argument): argument is FunctionArgument {
  return argument !== null && 'arity' in argument;
}

/** JLS 15.12.2: without boxing, with boxing, and with a variable number of arguments. */
const PHASES = ['strict', 'loose', 'varargs'] as const;
type Phase = (typeof PHASES)[number];

/** Keeps the overloads that a call may still mean. One is dropped only where it is certain that it is not meant. */
export function chooseOverloads(program: Program, found: Candidates, given: readonly Argument[]): Candidates {
  const { receiver } = found;
  const plausible = found.members.filter((method) => !isRuledOut(program, method, given));
  const methods = withoutOverridden(program, receiver, plausible);
  if (methods.length === 0)
    return { ...found, members: found.open ? [] : withoutOverridden(program, receiver, found.members) };
  if (methods.length === 1 && !found.open) return { ...found, members: methods };
  const possible = new Set<Element>();
  for (const phase of PHASES) {
    const answers = methods.map((method) => isApplicable(program, receiver, method, given, phase));
    const sure = methods.filter((_, i) => answers[i]);
    const beats = (one: Element, other: Element): boolean =>
      one !== other &&
      isMoreSpecific(program, receiver, one, other, given, phase) === true &&
      isMoreSpecific(program, receiver, other, one, given, phase) !== true;
    for (const method of methods.filter((_, i) => answers[i] !== false)) {
      if (!sure.some((one) => beats(one, method))) possible.add(method);
    }
    // No overload, known or not, wins over one that takes exactly the arguments' types.
    const exact = phase === 'strict' && sure.find((method) => takesExactly(program, receiver, method, given));
    if (exact) return { ...found, members: [exact], open: false };
    if (sure.length > 0) break;
  }
  return { ...found, members: possible.size > 0 || found.open ? [...possible] : methods };
}

/** Goes by simple names, so that choosing among hundreds of `visit` methods does not read a file for each. */
function isRuledOut(program: Program, method: Element, given: readonly Argument[]): boolean {
  const { types, isVariable } = parameterNamesOf(method);
  const fixed = isVarargs(method) ? types.length - 1 : types.length;
  for (let i = 0; i < fixed; i++) {
    const argument = given[i];
    if (argument && !isFunction(argument) && !isVariable[i] && isSurelyNot(program, argument, types[i]!)) return true;
  }
  return false;
}

/** The type of the parameter that takes an argument; with `spread`, the last one stands for its elements. */
export function parameterAt(
  program: Program,
  receiver: Type | null,
  method: Element,
  index: number,
  spread: boolean,
): Type | null {
  const last = parametersOf(method).length - 1;
  if (last < 0 || (index > last && !spread)) return null;
  const type = memberType(program, receiver, method, parameterType(program, method, Math.min(index, last)));
  return type && spread && index >= last ? arrayOf(type, -1) : type;
}

function every(answers: Answer[]): Answer {
  return answers.includes(false) ? false : answers.includes(null) ? null : true;
}

function isApplicable(
  program: Program,
  receiver: Type | null,
  method: Element,
  given: readonly Argument[],
  phase: Phase,
): Answer {
  const spread = phase === 'varargs';
  const count = parametersOf(method).length;
  if (spread ? !isVarargs(method) || given.length < count - 1 : count !== given.length) return false;
  const parameters = given.map((argument, i) => argument && parameterAt(program, receiver, method, i, spread));
  const answer = every(given.map((argument, i) => fits(program, method, argument, parameters[i]!, phase !== 'strict')));
  return answer && (mayConflict(program, method, parameters, given) ? null : true);
}

/** Whether arguments may ask different things of one variable, as for `<T> add(List<T>, T)`. */
function mayConflict(
  program: Program,
  method: Element,
  parameters: (Type | null)[],
  given: readonly Argument[],
): boolean {
  if (method.header.typeParameters.length === 0) return false;
  return parameters.some((parameter, i) =>
    parameter?.arguments().some((wanted, place) => {
      const argument = given[i]!;
      if (wanted?.variable?.scope !== method || wanted.wildcard === 'extends' || isFunction(argument)) return false;
      const fixed = asSuper(program, argument, parameter.name)?.arguments()[place];
      return parameters.some((other, j) => {
        if (j === i || !other) return false;
        if (other.name !== wanted.name) return other.arguments().some((each) => each?.name === wanted.name);
        const value = given[j]!;
        return (
          !fixed ||
          !!fixed.wildcard ||
          isFunction(value) ||
          !isSubtype(program, boxed(value), arrayOf(fixed, other.dimensions))
        );
      });
    }),
  );
}

function fits(program: Program, method: Element, argument: Argument, parameter: Type | null, boxing: boolean): Answer {
  if (!argument || !parameter) return null;
  const inferred = parameter.variable?.scope === method;
  if (isFunction(argument)) return inferred ? null : fitsFunction(program, argument, parameter);
  let value = argument;
  if (isPrimitive(argument) !== isPrimitive(parameter)) {
    const primitive = primitiveIn(argument.variable ? erased(program, argument) : argument);
    if (!boxing || !primitive) return false;
    value = isPrimitive(argument) ? boxed(argument) : named(primitive);
  }
  if (inferred) {
    const bounds = boundsOf(program, parameter).map((bound) => arrayOf(bound, parameter.dimensions));
    return every(bounds.map((bound) => isSubtype(program, value, bound)));
  }
  return (
    isSubtype(program, value, parameter) &&
    (parameter.wildcard === 'extends' ? null : fitsArguments(program, method, value, parameter))
  );
}

/** Never false, since the type arguments of `List.of(x)` bend to whatever takes it. */
function fitsArguments(program: Program, method: Element, value: Type, parameter: Type): Answer {
  const wanted = parameter.arguments();
  const actual = wanted.length > 0 ? asSuper(program, { ...value, dimensions: 0 }, parameter.name)?.arguments() : null;
  if (!actual?.length) return true;
  const contained = wanted.every((type, i) => {
    const given = actual[i];
    if (type?.wildcard === 'extends' && type.name === OBJECT && type.dimensions === 0) return true;
    if (type?.variable?.scope === method) {
      const bound = erased(program, type);
      return (bound.name === OBJECT && bound.dimensions === 0) || (!!given && !!isSubtype(program, given, bound));
    }
    if (!type || !given || (given.wildcard && given.wildcard !== type.wildcard)) return false;
    if (type.wildcard === 'super') return !!isSubtype(program, type, given);
    const related = type.wildcard ? isSubtype(program, given, type) : sameType(given, type);
    return related && fitsArguments(program, method, given, type);
  });
  return contained || null;
}

function fitsFunction(program: Program, argument: FunctionArgument, parameter: Type): Answer {
  const method = functionOf(program, parameter);
  if (!method) return method === false ? false : null;
  if (argument.arity === null) return null;
  const isVoid = method.tokens[method.header.type!.start] === 'void';
  if (parametersOf(method).length !== argument.arity || !(isVoid ? argument.fitsVoid : argument.fitsValue))
    return false;
  // The body of a lambda whose parameters' types are all known decides too.
  return argument.arity > 0 || isVoid || null;
}

function isMoreSpecific(
  program: Program,
  receiver: Type | null,
  one: Element,
  other: Element,
  given: readonly Argument[],
  phase: Phase,
): Answer {
  const spread = phase === 'varargs';
  const count = Math.max(given.length, parametersOf(one).length, parametersOf(other).length);
  return every(
    Array.from({ length: count }, (_, i) => {
      const [a, b] = [one, other].map((method) => parameterAt(program, receiver, method, i, spread));
      if (!a || !b) return null;
      return isSubtype(program, a, b.variable?.scope === other ? erased(program, b) : b);
    }),
  );
}

function takesExactly(program: Program, receiver: Type | null, method: Element, given: readonly Argument[]): boolean {
  return given.every(
    (argument, i) =>
      !isFunction(argument) &&
      !argument?.variable &&
      sameType(argument, parameterAt(program, receiver, method, i, false)),
  );
}
