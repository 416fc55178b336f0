import { bodyOf } from '../../../java/body.ts';
import { is } from '../../../java/elements.ts';
import type { Variable } from '../../../java/header.ts';
import { hasArguments } from '../../../java/invocations.ts';
import type { Program } from '../../../java/program.ts';
import type { Element } from '../../../java/source-file.ts';
import { isName, PRIMITIVES, type Range } from '../../../java/tokens.ts';
import { descendants, type Node, treeOf, withParentheses } from '../../../java/tree.ts';
import { typeOf } from '../../../java/typing.ts';
import { usesOfMember } from '../bindings/uses.ts';
import { startsItsClass } from './class-loading.ts';

/** Whether the compiler may fold the value: only literals, names and operators, for a primitive or a string. */
export function mayBeConstant({ tokens }: Element, { type, initialiser, dimensions }: Variable): boolean {
  if (!type || !initialiser || dimensions > 0) return false;
  const name = tokens[type.end - 1]!;
  if (!PRIMITIVES.has(name) && name !== 'String' && name !== 'var') return false;
  for (let at = initialiser.start; at < initialiser.end; at++) {
    const token = tokens[at];
    if (token === 'new' || token === 'null' || token === '[' || (isName(token) && hasArguments(tokens, at)))
      return false;
  }
  return true;
}

/**
 * Whether it matters if the operands at these tokens are constants. It does where strings are joined and then compared
 * by identity, and where a conditional chooses between an `int` and a narrower type.
 */
export function noticesConstants(program: Program, element: Element, operands: readonly number[]): boolean {
  const { tokens } = element;
  if (!tokens.includes('?') && !tokens.includes('+') && !tokens.includes('switch')) return false;
  const { locals } = bodyOf(element);
  const uses = new Set(operands);
  // What is computed from a constant may be one too.
  for (const use of uses) {
    for (const local of locals)
      if (local.initialiser && holds(local.initialiser, use) && mayBeConstant(element, local))
        for (const each of local.uses) uses.add(each);
  }
  const holdsUse = (range: Range): boolean => [...uses].some((use) => holds(range, use));
  const typeName = (range: Range, unknown: string): string => typeOf(program, element, range)?.name ?? unknown;
  return descendants(treeOf(element)).some((node) => {
    if (node.kind === 'unparsed') return holdsUse(node);
    if (node.kind === 'binary')
      return (
        node.operator === '+' && node.statement.own.some((at) => uses.has(at)) && comparesStrings(program, element)
      );
    // The arms of a `switch` expression are narrowed as a conditional's branches are.
    if (node.kind === 'name' || node.kind === 'access' || node.kind === 'call')
      return uses.has(node.token) && isArm(node) && typeName(node, '') === 'int';
    // In `c ? 'x' : i` the result is a `char` if `i` is a constant, and an `int` otherwise.
    const branches = node.kind === 'conditional' ? [node.consequent, node.alternative] : [];
    return branches.some(
      (branch, i) =>
        holdsUse(branch) && typeName(branch, 'int') === 'int' && NARROW.test(typeName(branches[1 - i]!, 'char')),
    );
  });
}

const NARROW = /^(char|byte|short|java\.lang\.(Character|Byte|Short))$/;

function isArm(node: Node): boolean {
  const { parent } = withParentheses(node);
  return (
    parent?.kind === 'yield' ||
    (parent?.kind === 'expressionStatement' && parent.parent?.parent?.kind === 'switchExpression')
  );
}

/** Whether some code can tell that a field has become a constant, whose readers also no longer initialise its class. */
export function noticesConstantField(program: Program, field: Element): boolean {
  if (!field.variable || !mayBeConstant(field, field.variable)) return false;
  const users = usesOfMember(program, field);
  if (!users || startsItsClass(program, field)) return true;
  // An enum's constants, and the fields above this one, are made before its initialiser runs.
  const isEarlier = ({ owner, kind, index }: Element): boolean =>
    owner === field.owner && kind === 'field' && index < field.index;
  if ((field.owner?.header.form === 'enum' && is(field, 'static')) || users.some(({ element }) => isEarlier(element)))
    return true;
  return users.some(
    ({ element, places }) =>
      (element.variable && is(element, 'final') && mayBeConstant(element, element.variable)) ||
      noticesConstants(program, element, places),
  );
}

const MAY_HOLD_STRING = /^java\.lang\.(String|Object|CharSequence|Comparable)$/;

/** Whether any code in the member's file applies `==` or `!=` to what may be two strings. */
export function comparesStrings(program: Program, { file }: Element): boolean {
  return file.elements.some((each) => program.remember(each, 'compares strings', () => holdsComparison(program, each)));
}

function holdsComparison(program: Program, element: Element): boolean {
  if (element.kind === 'class' || !(element.tokens.includes('==') || element.tokens.includes('!='))) return false;
  return descendants(treeOf(element), 'binary', 'unparsed').some((node) => {
    if (node.kind === 'unparsed') return true;
    if (node.operator !== '==' && node.operator !== '!=') return false;
    if (node.children.some((side) => side.kind === 'literal' && side.text === 'null')) return false;
    const known = node.children.flatMap((side) => typeOf(program, element, side) ?? []);
    return known.length > 0 && known.every(({ name }) => MAY_HOLD_STRING.test(name));
  });
}

function holds({ start, end }: Range, at: number): boolean {
  return start <= at && at < end;
}
