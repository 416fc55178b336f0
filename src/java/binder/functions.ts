import { hasBody, is, parametersOf } from '../elements.ts';
import { OBJECT_SIGNATURES } from '../jdk.ts';
import type { Program } from '../program.ts';
import type { Element } from '../source-file.ts';
import { type Expression, type Node, type NodeOf, walk, withoutParentheses } from '../tree.ts';
import { isFromJdk, listsMembers } from './jdk-classes.ts';
import { memberType, withoutOverridden } from './members.ts';
import type { FunctionArgument } from './overloads.ts';
import { ancestryOf, isInterface } from './supertypes.ts';
import { isPrimitive, ownType, parameterType, resultType, substitute, type Type } from './types.ts';

/** The one abstract method of a functional interface. False for any other type, and null where that is not known. */
export function functionOf(program: Program, type: Type): Element | false | null {
  const { declaration } = type;
  if (type.dimensions > 0 || isPrimitive(type) || (declaration && !isInterface(declaration))) return false;
  if (!declaration) return null;
  return program.remember(declaration, 'function', () => {
    const owners = [...ancestryOf(program, declaration).types.values()];
    const methods = owners.flatMap(({ declaration: each }) => (each && isInterface(each) ? each.members : []));
    const isAbstract = (method: Element): boolean =>
      method.kind === 'method' &&
      !hasBody(method) &&
      !is(method, 'static') &&
      !method.header.modifiers.includes('default');
    const names = new Set(
      methods.filter((each) => isAbstract(each) && !OBJECT_SIGNATURES.has(each.signature)).map(({ name }) => name),
    );
    const open = [...names]
      .flatMap((name) =>
        withoutOverridden(
          program,
          ownType(declaration),
          methods.filter((each) => each.name === name),
        ),
      )
      .filter(isAbstract);
    const unknown = owners.some(({ declaration: each, name }) => !each || (isFromJdk(each) && !listsMembers(name)));
    return open.length === 1 ? open[0]! : unknown && null;
  });
}

/** What a lambda of this type takes and gives. A wildcard stands for its bound there. */
export function signatureOf(program: Program, type: Type): { parameters: (Type | null)[]; result: Type | null } | null {
  const method = functionOf(program, type);
  if (!method) return null;
  const plain = { ...type, arguments: () => type.arguments().map((each) => each && withoutWildcard(each, method)) };
  const seen = (written: Type): Type | null => {
    const member = memberType(program, plain, method, written);
    return member && substitute(member, ({ scope }) => (scope === method ? null : undefined));
  };
  return {
    parameters: parametersOf(method).map((_, i) => seen(parameterType(program, method, i))),
    result: seen(resultType(program, method)),
  };
}

function withoutWildcard(type: Type, method: Element): Type | null {
  // A bare `?` stands for the variable's own bound.
  const isBare = type.wildcard === 'extends' && type.name === 'java.lang.Object';
  const hasBounds = method.owner!.header.typeParameters.some(({ start, end }) => end > start + 1);
  return isBare && hasBounds ? null : { ...type, wildcard: null };
}

/** The expressions whose values a lambda returns. */
export function resultsOf({ body }: NodeOf<'lambda'>): Expression[] {
  return body.kind === 'block' ? returnsIn(body).flatMap(({ value }) => value ?? []) : [body];
}

function returnsIn(body: Node): NodeOf<'return'>[] {
  const found: NodeOf<'return'>[] = [];
  walk(body, (node) => {
    if (node.kind === 'return') found.push(node);
    return node.kind !== 'lambda' && node.kind !== 'class';
  });
  return found;
}

/** What the choice of an overload may know of a lambda or method reference; null for any other expression. */
export function functionArgument(expression: Expression): FunctionArgument | null {
  const node = withoutParentheses(expression);
  if (node.kind === 'methodReference') return { arity: null, fitsVoid: true, fitsValue: true };
  if (node.kind !== 'lambda') return null;
  const { parameters, body } = node;
  if (body.kind !== 'block') {
    const isStatement =
      /^(call|new|assignment|unparsed)$/.test(body.kind) || (body.kind === 'unary' && body.operator.length === 2);
    return { arity: parameters.length, fitsVoid: isStatement, fitsValue: true };
  }
  const hasValue = resultsOf(node).length > 0;
  const last = body.statements.at(-1)?.kind;
  // A body that never ends, or always throws, fits both.
  const completes =
    !last || last === 'expressionStatement' || last === 'declaration' || last === 'return' || last === 'forEach';
  return { arity: parameters.length, fitsVoid: !hasValue, fitsValue: hasValue || !completes };
}
