import { qualifiedName } from '../elements.ts';
import { OBJECT, STRING } from '../jdk.ts';
import type { Local } from '../locals.ts';
import { qualifierDot } from '../names.ts';
import type { Program } from '../program.ts';
import type { Element } from '../source-file.ts';
import { isName } from '../tokens.ts';
import { descendants, type Expression, enclosing, type NodeOf, nodeAt } from '../tree.ts';
import { resolveCall, resolveReference } from './calls.ts';
import { originOf } from './generated.ts';
import { givenTo, instantiate } from './inference.ts';
import { memberType } from './members.ts';
import { meaningOf, typeNamed } from './names.ts';
import { agreed, choiceType, literalType, promoted, usable } from './operands.ts';
import { asSuper, isInterface, superclassOf } from './supertypes.ts';
import {
  arrayOf,
  boxed,
  declaredTypeOf,
  erased,
  NULL,
  named,
  ownType,
  rawType,
  resultType,
  sameType,
  substitute,
  type Type,
  withArguments,
  writtenType,
} from './types.ts';

/** A type that rests on a longer chain of calls and `var`s is unknown, which bounds recursion. */
const LONGEST_CHAIN = 200;
let chain = 0;

/** The static type of an expression; null where it is not certain. */
export function expressionType(program: Program, element: Element, node: Expression): Type | null {
  if (node.kind === 'literal') return node.text === 'null' ? named(NULL) : literalType(node.text);
  return remembered(program, element, `type ${node.start} ${node.end}`, () => computeType(program, element, node));
}

function remembered(program: Program, element: Element, key: string, compute: () => Type | null): Type | null {
  if (chain >= LONGEST_CHAIN) return null;
  chain++;
  try {
    return program.remember(element, key, compute);
  } finally {
    chain--;
  }
}

function computeType(program: Program, element: Element, node: Expression): Type | null {
  const typed = (part: Expression): Type | null => expressionType(program, element, part);
  switch (node.kind) {
    case 'this':
    case 'super':
      return selfType(program, element, node);
    case 'name':
    case 'access':
      return nameType(program, element, node.token);
    case 'call':
      return callType(program, element, node, true);
    case 'parentheses':
      return typed(node.inner);
    case 'cast':
      return element.tokens.slice(node.type.start, node.type.end).includes('&')
        ? null
        : writtenType(program, element, node.type);
    case 'new': {
      const type = createdType(program, element, node);
      return type && node.body ? { ...type, anonymous: namesIn(node.body) } : type;
    }
    case 'newArray':
      return writtenType(program, element, node.type, node.dimensions);
    case 'classLiteral':
      return withArguments(named('java.lang.Class'), () => [boxed(writtenType(program, element, node.type))]);
    case 'index': {
      const array = typed(node.array);
      return array?.dimensions ? arrayOf(array, -1) : null;
    }
    case 'conditional':
      return choiceType(program, [node.consequent, node.alternative].map(typed));
    case 'switchExpression':
      return choiceType(program, valuesOf(node).map(typed));
    case 'assignment':
      return typed(node.target);
    case 'instanceof':
      return named('boolean');
    case 'unary':
      if (node.operator === '!') return named('boolean');
      return node.operator.length === 2 ? typed(node.operand) : promoted([typed(node.operand)]);
    case 'binary': {
      if (/^([=!<>]=|[<>]|&&|\|\|)$/.test(node.operator)) return named('boolean');
      if (/^(<<|>>)/.test(node.operator)) return promoted([typed(node.left)]);
      // The right side first, since a long chain of joined strings hangs to the left.
      const joins = (side: Expression): boolean => node.operator === '+' && sameType(typed(side), named(STRING));
      return joins(node.right) || joins(node.left) ? named(STRING) : promoted([typed(node.left), typed(node.right)]);
    }
    default:
      return null;
  }
}

function valuesOf(node: NodeOf<'switchExpression'>): Expression[] {
  const yielded = descendants(node, 'yield').filter((each) => enclosing(each, 'switchExpression') === node);
  const direct = node.cases.flatMap(({ arrow, body: [only] }) =>
    arrow && only?.kind === 'expressionStatement' ? only.expression : [],
  );
  return [...direct, ...yielded.map(({ value }) => value)];
}

function namesIn({ members }: NodeOf<'class'>): Set<string> {
  return new Set(
    members.flatMap((each) =>
      each.kind === 'declaration' ? each.variables.map(({ name }) => name) : (each.statement.header?.name ?? []),
    ),
  );
}

function selfType(program: Program, element: Element, node: NodeOf<'this' | 'super'>): Type | null {
  const qualifier = node.qualifier && writtenType(program, element, node.qualifier).element;
  if (node.qualifier && !qualifier) return null;
  if (qualifier && node.kind === 'super' && isInterface(qualifier)) {
    return element.owner && asSuper(program, ownType(element.owner), qualifiedName(qualifier));
  }
  const inner = qualifier ? null : enclosing(node, 'class');
  const self = qualifier || element.owner;
  if (!inner) return self && (node.kind === 'this' ? ownType(self) : superclassOf(program, self));
  const { header, parent } = inner;
  if (header && (node.kind === 'this' || !header.extended[0])) return null;
  const extended = header
    ? writtenType(program, element, header.extended[0]!)
    : parent?.kind === 'new'
      ? createdType(program, element, parent)
      : self && ownType(self);
  if (!extended || node.kind === 'this') return extended && { ...extended, anonymous: namesIn(inner) };
  return extended.declaration && isInterface(extended.declaration) ? named(OBJECT) : extended;
}

export function createdType(program: Program, element: Element, node: NodeOf<'new'>): Type | null {
  if (!node.outer) return writtenType(program, element, node.type);
  const outer = expressionType(program, element, node.outer)?.element;
  const inner = outer && program.memberClass(outer, node.name);
  return inner ? withArguments(rawType(inner), () => inner.header.typeParameters.map(() => null)) : null;
}

/** The type before the `::`; null where that is a value. */
export function qualifierOf(
  program: Program,
  element: Element,
  { receiver, type }: NodeOf<'methodReference'>,
): Type | null {
  if (type) return writtenType(program, element, type);
  const meaning =
    (receiver?.kind === 'name' || receiver?.kind === 'access') && meaningOf(program, element, receiver.token);
  return meaning && meaning.kind === 'type' ? typeNamed(meaning.type) : null;
}

/** The type of the variable or field that is named at a token. */
export function nameType(program: Program, element: Element, at: number): Type | null {
  const { tokens } = element;
  const meaning = meaningOf(program, element, at);
  if (meaning.kind === 'local') return localType(program, element, meaning.local);
  if (meaning.kind === 'candidates') {
    const { receiver, members, guessed } = meaning;
    if (guessed) return null;
    const types = members.map((field) => memberType(program, receiver, field, resultType(program, field)));
    return inReach(element, agreed(types));
  }
  if (tokens[at] !== 'length' || qualifierDot(tokens, at) < 0) return null;
  const node = isName(tokens[at - 2]) ? null : nodeAt(element, at);
  const array = node
    ? node.kind === 'access' && expressionType(program, element, node.receiver)
    : nameType(program, element, at - 2);
  return array && array.dimensions > 0 ? named('int') : null;
}

function localType(program: Program, element: Element, local: Local): Type | null {
  const { tokens } = element;
  const { type, token } = local;
  if (type && tokens[type.start] !== 'var') {
    return tokens.slice(type.start, type.end).includes('|') ? null : declaredTypeOf(program, element, local);
  }
  return remembered(program, element, `local ${token}`, () => {
    const node = nodeAt(element, token);
    if (node.kind !== 'variable') return null;
    const { parent, initialiser } = node;
    if (initialiser) return expressionType(program, element, initialiser);
    if (parent?.kind === 'lambda') return givenTo(program, element, parent)?.[parent.parameters.indexOf(node)] ?? null;
    const iterable = parent?.kind === 'forEach' && expressionType(program, element, parent.iterable);
    if (!iterable) return null;
    return iterable.dimensions > 0
      ? arrayOf(iterable, -1)
      : usable(asSuper(program, iterable, 'java.lang.Iterable')?.arguments()[0] ?? null);
  });
}

/** Without `infers`, the variables of a generic method stay as they are. */
export function callType(program: Program, element: Element, call: NodeOf<'call'>, infers: boolean): Type | null {
  const found = resolveCall(program, element, call);
  if (!found || found.guessed || found.open) return call.arguments.length === 0 ? onAnyObject(call.name) : null;
  const { receiver, members } = found;
  if (receiver && call.arguments.length === 0) {
    if (call.name === 'clone' && receiver.dimensions > 0) return receiver;
    if (call.name === 'getClass')
      return withArguments(named('java.lang.Class'), () => [{ ...erased(program, receiver), wildcard: 'extends' }]);
  }
  const types = members.map((method) => {
    // The builder of a subclass inherits setters that return it.
    if (originOf(method)?.role === 'builder') return receiver;
    const type = memberType(program, receiver, method, resultType(program, method));
    return type && infers
      ? instantiate({ program, element, call, receiver, method }, type, call.arguments.length)
      : type;
  });
  return infers ? inReach(element, agreed(types)) : usable(agreed(types));
}

function onAnyObject(name: string): Type | null {
  return name === 'toString' ? named(STRING) : name === 'hashCode' ? named('int') : null;
}

/** What the method of a method reference returns. */
export function referenceResult(program: Program, element: Element, node: NodeOf<'methodReference'>): Type | null {
  if (node.name === 'new') {
    const created = qualifierOf(program, element, node);
    return created && !node.type
      ? withArguments(created, () => created.declaration?.header.typeParameters.map(() => null) ?? [])
      : created;
  }
  const found = resolveReference(program, element, node);
  if (!found || found.open) return null;
  return inReach(
    element,
    agreed(
      found.members.map((method) => {
        const type = memberType(program, found.receiver, method, resultType(program, method));
        return type && substitute(type, ({ scope }) => (scope === method ? null : undefined));
      }),
    ),
  );
}

/** A variable of a class that does not enclose the user, such as a receiver's outer class, stands for an unknown type. */
function inReach(user: Element, type: Type | null): Type | null {
  return usable(
    type &&
      substitute(type, ({ scope }) => {
        for (let around: Element | null = user; around; around = around.owner) if (around === scope) return undefined;
        return null;
      }),
  );
}
