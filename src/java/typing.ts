import { literalType } from './binder/operands.ts';
import { declaredTypeOf, NULL, named, type Type } from './binder/types.ts';
import { callType, expressionType, nameType } from './binder/values.ts';
import type { Variable } from './header.ts';
import type { Program } from './program.ts';
import type { Element } from './source-file.ts';
import { isName, type Range } from './tokens.ts';
import { expressionAt, withoutParentheses } from './tree.ts';

export { isPrimitive, NULL, sameType, type Type, writtenType } from './binder/types.ts';
export { literalType };

/**
 * The static type of an expression, which may be a node of the tree. Null where it is not certain, is a type variable,
 * or could change with the expression's place, as a generic method's result can. May throw `Pending`.
 */
export function typeOf(program: Program, element: Element, range: Range): Type | null {
  const first = element.tokens[range.start]!;
  if (range.end - range.start === 1 && first !== 'this') {
    if (isName(first)) return concrete(nameType(program, element, range.start));
    return first === 'null' ? named(NULL) : literalType(first);
  }
  const found = expressionAt(element, range);
  const node = found && withoutParentheses(found);
  if (node?.kind === 'call') return concrete(callType(program, element, node, false));
  const type = node && expressionType(program, element, node);
  return type?.anonymous && node?.kind === 'this' ? null : concrete(type);
}

function concrete(type: Type | null): Type | null {
  return type?.name.startsWith("'") ? null : type;
}

/** The type that a variable is declared with or, for `var`, that of its initialiser. */
export function variableType(program: Program, element: Element, variable: Variable): Type | null {
  const { type, initialiser } = variable;
  if (!type || element.tokens.slice(type.start, type.end).includes('|')) return null;
  if (element.tokens[type.start] !== 'var') return declaredTypeOf(program, element, variable);
  return initialiser && typeOf(program, element, initialiser);
}
