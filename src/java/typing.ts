import { type Binding, bind } from './binding.ts';
import { isVarargs, parametersOf } from './elements.ts';
import type { Variable } from './header.ts';
import { jdkReturnType, STRING, UNBOXED } from './jdk.ts';
import { openingAngle, qualifierDot } from './names.ts';
import { declared, type Program, type TypeName } from './program.ts';
import { innerClassesAt } from './scopes.ts';
import type { Element } from './source-file.ts';
import { argumentsAt, closes, isLiteral, isName, items, PRIMITIVES, partner, type Range } from './tokens.ts';
import { type Expression, expressionAt } from './tree.ts';

export interface Type extends TypeName {
  dimensions: number;
  /** Its last type argument: what a collection holds. */
  held: () => Type | null;
}

/** The name of the type of the literal `null`. */
export const NULL = 'null';

/** Chains of `var` and calls longer than this have an unknown type, which bounds recursion. */
const LONGEST_EXPRESSION = 400;

/** The static type of an expression; null where it depends on inference or on classes outside the repository. */
export function typeOf(program: Program, element: Element, range: Range): Type | null {
  const { tokens } = element;
  if (range.end - range.start > LONGEST_EXPRESSION) return null;
  const first = tokens[range.start]!;
  if (range.end - range.start === 1 && first !== 'this') {
    return first === 'null' ? named(NULL) : (literalType(first) ?? concrete(memberType(program, element, range.start)));
  }
  return program.remember(element, `type ${range.start} ${range.end}`, () => {
    const expression = expressionAt(element, range);
    return expression && typeOfExpression(program, element, expression);
  });
}

/** The expression before the `.` or `::` at `dot`. */
export function receiverOf(tokens: readonly string[], dot: number): Range {
  let start = dot - 1;
  while (start > 0) {
    if (closes(tokens[start])) {
      start = partner(tokens, start);
      if (tokens[start - 1] === '>' && tokens[openingAngle(tokens, start - 1) - 2] === 'new') {
        start = openingAngle(tokens, start - 1);
      }
      const before = tokens[start - 1];
      if (!isName(before) && !(tokens[start] !== '(' && closes(before))) break;
      start--;
    } else if (qualifierDot(tokens, start) > 0) start = qualifierDot(tokens, start) - 1;
    else break;
  }
  return { start: tokens[start - 1] === 'new' ? start - 1 : start, end: dot };
}

export function sameType(a: Type | null, b: Type | null): boolean {
  return a !== null && b !== null && a.name === b.name && a.dimensions === b.dimensions;
}

export function isPrimitive(type: Type): boolean {
  return type.dimensions === 0 && PRIMITIVES.has(type.name);
}

/** The type that the tokens spell. */
export function writtenType(program: Program, element: Element, range: Range, extraDimensions = 0): Type {
  const { tokens } = element;
  let [end, dimensions] = [range.end, extraDimensions];
  for (; tokens[end - 1] === ']' || tokens[end - 1] === '...'; dimensions++) end -= tokens[end - 1] === ']' ? 2 : 1;
  function held(): Type | null {
    const last = tokens[end - 1] === '>' ? items(tokens, openingAngle(tokens, end - 1) + 1, end - 1).at(-1) : null;
    return last && tokens[last.start] !== '?' ? writtenType(program, element, last) : null;
  }
  return { ...program.typeAt(element, { start: range.start, end }), dimensions, held };
}

export function variableType(program: Program, element: Element, variable: Variable): Type | null {
  const { type, initialiser, dimensions, token } = variable;
  if (!type || element.tokens.slice(type.start, type.end).includes('|')) return null;
  if (element.tokens[type.start] !== 'var') return writtenType(program, element, type, dimensions);
  const circular =
    initialiser && element.tokens.slice(initialiser.start, initialiser.end).includes(element.tokens[token]!);
  return initialiser && !circular && token < LONGEST_EXPRESSION * 10 ? typeOf(program, element, initialiser) : null;
}

/** Narrows a call's overloads to the one whose parameters have exactly the arguments' types, which always wins. */
export function chooseOverloads(
  program: Program,
  element: Element,
  at: number,
  found: Binding & { kind: 'members' },
): Binding {
  const given = argumentsAt(element.tokens, at + 1).map((range) => typeOf(program, element, range));
  const exact = found.members.filter(
    (method) =>
      !isVarargs(method) &&
      parametersOf(method).every((each, i) => sameType(variableType(program, method, each), given[i]!)),
  );
  return exact.length === 1 ? { kind: 'members', members: exact, open: false } : found;
}

function named(name: string): Type {
  return { name, element: null, dimensions: 0, held: () => null };
}

function typeOfExpression(program: Program, element: Element, node: Expression): Type | null {
  const typed = (part: Expression): Type | null => typeOfExpression(program, element, part);
  switch (node.kind) {
    case 'literal':
      return node.text === 'null' ? named(NULL) : literalType(node.text);
    case 'this':
      if (node.qualifier) return writtenType(program, element, node.qualifier);
      return element.owner && innerClassesAt(element, node.start).length === 0
        ? { ...named(''), ...declared(element.owner) }
        : null;
    case 'name':
    case 'access':
    case 'call':
      return concrete(memberType(program, element, node.token));
    case 'parentheses':
      return typed(node.inner);
    case 'cast':
      return concrete(writtenType(program, element, node.type));
    case 'new':
      return node.outer ? null : writtenType(program, element, node.type);
    case 'newArray':
      return writtenType(program, element, node.type, node.dimensions);
    case 'index': {
      const array = typed(node.array);
      return array && array.dimensions > 0 ? { ...array, dimensions: array.dimensions - 1 } : null;
    }
    case 'conditional': {
      const yes = typed(node.consequent);
      return sameType(yes, typed(node.alternative)) ? yes : null;
    }
    case 'assignment':
      return typed(node.target);
    case 'instanceof':
      return named('boolean');
    case 'unary':
      return operationType([node.operator], () => [typed(node.operand)]);
    case 'binary':
      return operationType([/^(<<|>>)/.test(node.operator) ? '<<' : node.operator], () => [
        typed(node.left),
        typed(node.right),
      ]);
    default:
      return null;
  }
}

function concrete(type: Type | null): Type | null {
  return type?.name.startsWith("'") ? null : type;
}

function memberType(program: Program, element: Element, at: number): Type | null {
  const { tokens } = element;
  if (!isName(tokens[at])) return null;
  const binding = bind(program, element, at);
  if (binding.kind === 'local') return variableType(program, element, binding.local);
  if (binding.kind === 'members') {
    const types = binding.members.map((member) => {
      if (member.variable) return variableType(program, member, member.variable);
      if (member.header.type) return writtenType(program, member, member.header.type);
      return { ...named(''), ...declared(member.owner!) };
    });
    return types.length > 0 && types.every((type) => sameType(type, types[0]!)) ? types[0]! : null;
  }
  const dot = qualifierDot(tokens, at);
  if (binding.kind !== 'foreign' && (binding.kind !== 'unknown' || dot < 0)) return null;
  const receiver =
    binding.kind === 'foreign' ? named(binding.owner) : typeOf(program, element, receiverOf(tokens, dot));
  if (tokens[at + 1] !== '(') return tokens[at] === 'length' && receiver?.dimensions ? named('int') : null;
  const returned = jdkReturnType(receiver?.name ?? '', tokens[at]!);
  return returned === 'element' ? receiver!.held() : returned ? named(returned) : null;
}

export function literalType(token: string): Type | null {
  if (!isLiteral(token)) return null;
  if (token[0] === '"') return named(STRING);
  if (token[0] === "'") return named('char');
  if (token === 'true' || token === 'false') return named('boolean');
  if (/l$/i.test(token)) return named('long');
  if (/^0[xb][\da-f_]+$|^[\d_]+$/i.test(token)) return named('int');
  return named(/f$/i.test(token) ? 'float' : 'double');
}

const COMPARES = /^(!|==|!=|<|>|<=|>=|&&|\|\||instanceof)$/;
const WIDEST_FIRST = ['double', 'float', 'long'];

function operationType(operators: string[], typesOf: () => (Type | null)[]): Type | null {
  if (operators.some((operator) => /^(\+\+|--|[^=!<>]?=|<<=|>>>?=)$/.test(operator))) return typesOf()[0]!;
  if (operators.some((operator) => COMPARES.test(operator))) return named('boolean');
  const types = typesOf();
  const names = types.map((type) => (type?.dimensions === 0 ? (UNBOXED.get(type.name) ?? type.name) : null));
  if (names.includes(STRING)) return named(STRING);
  if (operators.includes('<<')) names.length = operators.length === 1 ? 1 : 0;
  if (names.length === 0 || !names.every((name) => name && PRIMITIVES.has(name))) return null;
  return named(names.includes('boolean') ? 'boolean' : (WIDEST_FIRST.find((name) => names.includes(name)) ?? 'int'));
}
