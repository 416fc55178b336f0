import { ANY_TYPE } from '../../conventions/libraries.ts';
import { bind } from '../../java/binding.ts';
import { declaredType } from '../../java/elements.ts';
import type { Program } from '../../java/program.ts';
import type { Element } from '../../java/source-file.ts';
import { descendants, type Expression, enclosing, isExpression, treeOf, withoutParentheses } from '../../java/tree.ts';
import { calleeOf } from './callees.ts';

/** A library that makes an object of the repository's has found its way in by reflection. */
export interface Maker {
  library: string;
  treatment: 'manages' | 'reads';
}

/** Goes back through casts, local variables and helpers that return any type. May throw `Pending`. */
export function makersOf(program: Program, element: Element, value: Expression, seen = new Set<Expression>()): Maker[] {
  if (seen.has(value)) return [];
  seen.add(value);
  const node = withoutParentheses(value);
  const behind = (values: Expression[], owner = element): Maker[] =>
    values.flatMap((each) => makersOf(program, owner, each, seen));
  if (node.kind === 'cast') return behind([node.operand]);
  if (node.kind === 'conditional') return behind(node.children.filter(isExpression).slice(1));
  if (node.kind === 'name') {
    const binding = bind(program, element, node.token);
    if (binding.kind !== 'local') return [];
    const declared = descendants(treeOf(element), 'variable').filter(({ local }) => local === binding.local);
    return behind(declared.flatMap(({ initialiser }) => initialiser ?? []));
  }
  if (node.kind !== 'call' && node.kind !== 'new') return [];
  const callee = calleeOf(program, element, node);
  if (callee.kind === 'members')
    return callee.members
      .filter((member) => declaredType(member).some((token) => ANY_TYPE.test(token)))
      .flatMap((member) => behind(resultsOf(member), member));
  if (callee.kind !== 'library' || callee.library === '') return [];
  const { library, treatment } = callee;
  return treatment === 'reads' || treatment === 'manages' ? [{ library, treatment }] : [];
}

/** What a method returns, or what a field starts as. */
export function resultsOf(member: Element): Expression[] {
  if (member.kind === 'class') return [];
  const tree = treeOf(member);
  if (member.kind === 'field')
    return descendants(tree, 'variable').flatMap(({ local, initialiser }) => (local ? [] : (initialiser ?? [])));
  return descendants(tree, 'return')
    .filter((statement) => !enclosing(statement, 'lambda', 'class'))
    .flatMap(({ children }) => children.filter(isExpression));
}
