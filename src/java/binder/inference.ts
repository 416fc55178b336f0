import { isVarargs, parametersOf } from '../elements.ts';
import { OBJECT } from '../jdk.ts';
import type { Program } from '../program.ts';
import type { Element } from '../source-file.ts';
import { type Expression, enclosing, type NodeOf, withoutParentheses } from '../tree.ts';
import { type Call, candidatesOf, resolveCall } from './calls.ts';
import { functionArgument, resultsOf, signatureOf } from './functions.ts';
import { memberType, withoutOverridden } from './members.ts';
import { agreed, usable } from './operands.ts';
import { parameterAt } from './overloads.ts';
import { asSuper, isSubtype } from './supertypes.ts';
import {
  arrayOf,
  boxed,
  isPrimitive,
  NULL,
  resultType,
  sameType,
  substitute,
  type Type,
  writtenType,
} from './types.ts';
import { expressionType, referenceResult } from './values.ts';

/** A call, with one of the methods that it may mean. */
export interface Invocation {
  program: Program;
  element: Element;
  call: Call;
  receiver: Type | null;
  method: Element;
}

/** What is known of one type variable. Null is a bound whose type is unknown. */
interface Bounds {
  exact: Type[];
  lower: (Type | null)[];
}

/**
 * Puts the inferred types in the place of a generic method's variables. It is a small part of JLS 18: a variable is
 * known where the call fixes it, or where everything that flows into it is of one type. Only the lambdas among the first
 * `before` arguments are looked at, since the later ones may depend on the answer.
 */
export function instantiate(invocation: Invocation, type: Type, before: number): Type | null {
  const { program, element, call, method } = invocation;
  return substitute(type, ({ scope, index }) => {
    if (scope !== method) return undefined;
    const written = call.kind === 'call' && call.typeArguments[index];
    if (written) return writtenType(program, element, written);
    const key = `infer ${call.token} ${method.owner!.name}.${method.signature} ${index} ${before}`;
    return program.remember(element, key, () => infer(invocation, index, before));
  });
}

function infer(invocation: Invocation, index: number, before: number): Type | null {
  const { program, element, call, receiver, method } = invocation;
  const bounds: Bounds = { exact: [], lower: [] };
  const isWanted = (type: Type): boolean => type.variable?.scope === method && type.variable.index === index;
  const mentions = (type: Type | null): boolean => !!type && (isWanted(type) || type.arguments().some(mentions));

  /** A value of type `actual` flows into `formal`; with `exactly`, the two are the same type. */
  function flow(actual: Type | null, formal: Type, exactly: boolean): void {
    if (!actual) bounds.lower.push(null);
    else if (actual.name === NULL) return;
    else if (isWanted(formal)) {
      const value = actual.dimensions < formal.dimensions ? null : boxed(arrayOf(actual, -formal.dimensions));
      if (value && exactly) bounds.exact.push(value);
      else bounds.lower.push(value);
    } else {
      const given = asSuper(program, { ...actual, dimensions: 0 }, formal.name)?.arguments();
      formal.arguments().forEach((each, i) => {
        if (!mentions(each) || each!.wildcard === 'super') return;
        flow(usable(given?.[i] ?? null), each!, !each!.wildcard && !isBendable);
      });
    }
  }

  let isBendable = false;
  const spread = isSpread(invocation);
  call.arguments.forEach((argument, i) => {
    const formal = parameterAt(program, receiver, method, i, spread);
    if (!formal || !mentions(formal)) return;
    const node = withoutParentheses(argument);
    isBendable = node.kind === 'call' && mayBend(program, element, node);
    if (!functionArgument(node)) {
      flow(expressionType(program, element, node), formal, false);
      return;
    }
    const signature = signatureOf(program, formal);
    if (node.kind === 'lambda') {
      node.parameters.forEach(({ type }, place) => {
        const taken = signature?.parameters[place];
        if (type && element.tokens[type.start] !== 'var' && taken && isWanted(taken))
          bounds.lower.push(writtenType(program, element, type));
      });
    }
    const result = signature?.result;
    if (!result || !mentions(result)) return;
    isBendable = true;
    if (i >= before) bounds.lower.push(null);
    else if (node.kind === 'methodReference') flow(referenceResult(program, element, node), result, false);
    else
      for (const each of resultsOf(node as NodeOf<'lambda'>))
        flow(expressionType(program, element, each), result, false);
  });
  if (bounds.exact.length > 0) return bounds.exact[0]!;

  // Where the result goes can fix the variable, as in `List<Base> all = List.of(derived)`.
  const returned = call.kind === 'call' ? memberType(program, receiver, method, resultType(program, method)) : null;
  const target =
    returned && !isWanted(returned) && mentions(returned)
      ? targetOf(program, element, call as Expression, false)
      : undefined;
  if (target === null && before < call.arguments.length) return null;
  const given = target && asSuper(program, returned!, target.name)?.arguments();
  for (const [i, wanted] of (target?.arguments() ?? []).entries()) {
    const own = given?.[i];
    if (!own || !isWanted(own) || own.dimensions > 0 || !wanted || wanted.wildcard === 'extends') continue;
    if (!wanted.wildcard) return wanted;
    bounds.lower.push({ ...wanted, wildcard: null });
  }
  const { lower } = bounds;
  if (lower.includes(null)) return null;
  const widest = lower.find((type) => lower.every((other) => isSubtype(program, other!, type!)));
  return widest ? agreed(lower.filter((type) => sameType(type, widest))) : null;
}

/** Whether a call's type arguments may depend on where its result goes. */
function mayBend(program: Program, element: Element, call: NodeOf<'call'>): boolean {
  return !!resolveCall(program, element, call)?.members.some(({ header }) => header.typeParameters.length > 0);
}

/** Whether the last arguments are gathered into an array. */
function isSpread({ program, element, call, method }: Invocation): boolean {
  if (!isVarargs(method)) return false;
  if (call.arguments.length !== parametersOf(method).length) return true;
  const last = expressionType(program, element, call.arguments.at(-1)!);
  const each = parameterAt(program, null, method, call.arguments.length - 1, true)!;
  if (!last || last.name === NULL) return !last;
  // An `int[]` is one `T`.
  return last.dimensions === 0 || (isPrimitive(arrayOf(last, -1)) && !isPrimitive(each));
}

/**
 * The type that an expression is expected to have: undefined where its place expects none, and null where that is not
 * known. Without `deep` it does not look at the other arguments of a call, whose types may depend on this one's.
 */
export function targetOf(program: Program, element: Element, node: Expression, deep: boolean): Type | null | undefined {
  const parent = node.parent!;
  const written = (type: { start: number; end: number } | null): Type | undefined =>
    type && element.tokens[type.start] !== 'var' ? writtenType(program, element, type) : undefined;
  switch (parent.kind) {
    case 'parentheses':
      return targetOf(program, element, parent, deep);
    case 'conditional':
      return node === parent.condition ? undefined : targetOf(program, element, parent, deep);
    case 'variable':
      return written(parent.type);
    case 'cast':
      return functionArgument(node) ? written(parent.type) : undefined;
    case 'assignment':
      return node === parent.value ? expressionType(program, element, parent.target) : undefined;
    case 'lambda':
    case 'return': {
      const around = enclosing(node, 'lambda', 'method');
      if (around?.kind !== 'lambda') return written(around?.header.type ?? null);
      const target = targetOf(program, element, around, false);
      return (target && signatureOf(program, target)?.result) ?? null;
    }
    case 'call':
    case 'new':
    case 'constructorCall':
    case 'constant': {
      const index = parent.arguments.indexOf(node);
      return index < 0 ? undefined : argumentTarget(program, element, parent, index, deep);
    }
    case 'expressionStatement':
      return parent.parent?.kind === 'case' ? null : undefined;
    default:
      return parent.kind === 'array' || parent.kind === 'yield' ? null : undefined;
  }
}

function argumentTarget(program: Program, element: Element, call: Call, index: number, deep: boolean): Type | null {
  const found = deep ? resolveCall(program, element, call) : candidatesOf(program, element, call);
  if (!found || found.open || found.guessed) return null;
  const { receiver } = found;
  const methods = withoutOverridden(program, receiver, found.members);
  const targets = methods.map((method) => {
    const formal = parameterAt(program, receiver, method, index, isVarargs(method));
    if (!formal || (formal.name === OBJECT && methods.length > 1)) return null;
    if (deep) return instantiate({ program, element, call, receiver, method }, formal, index);
    return substitute(formal, ({ scope }) => (scope === method ? null : undefined));
  });
  return targets.length === 1 ? targets[0]! : agreed(targets);
}

/** The types of the parameters that a lambda or method reference is given. */
export function givenTo(
  program: Program,
  element: Element,
  node: NodeOf<'lambda' | 'methodReference'>,
): (Type | null)[] | null {
  return program.remember(element, `given ${node.start} ${node.end}`, () => {
    const target = targetOf(program, element, node, true);
    return (target && signatureOf(program, target)?.parameters.map(usable)) ?? null;
  });
}
