import { spell as spellTokens } from '../../java/tokens.ts';
import { type Node, withoutParentheses } from '../../java/tree.ts';
import { around, beside, type Flow, isDeferred, outermost } from './flow.ts';
import { sourceOf, spelling } from './spelling.ts';
import type { Condition, Step } from './types.ts';

/** The branches that a step stands in, innermost first. */
export function branchesAround(step: Step): Condition[] {
  return [...around(step)].flatMap(({ outer, inner }) => branchInto(outer, inner) ?? []);
}

/** Those branches, and the tests that would have jumped away before the step. */
export function conditionsAt(step: Step): Condition[] {
  return [...around(step)].flatMap(({ outer, inner }) => {
    const { node } = outer;
    if (node.kind !== 'block' && node.kind !== 'case') return branchInto(outer, inner) ?? [];
    const earlier = node.children.slice(0, node.children.indexOf(inner));
    return earlier.flatMap((each) => conditionsAfter(beside(outer, each))).concat(branchInto(outer, inner) ?? []);
  });
}

function conditionsAfter(step: Step): Condition[] {
  const { node } = step;
  if (node.kind !== 'if') return [];
  const test = beside(step, node.condition);
  if (!jumps(node.consequent)) return node.alternative && jumps(node.alternative) ? [{ test, holds: true }] : [];
  return [{ test, holds: false }, ...(node.alternative ? conditionsAfter(beside(step, node.alternative)) : [])];
}

function branchInto(outer: Step, inner: Node): Condition | null {
  const { node } = outer;
  if (node.kind === 'catch' || node.kind === 'case') return { test: outer, holds: true };
  if ((node.kind === 'if' || node.kind === 'conditional') && inner !== node.condition)
    return { test: beside(outer, node.condition), holds: inner === node.consequent };
  if ((node.kind === 'while' || node.kind === 'for') && node.condition && inner === node.body)
    return { test: beside(outer, node.condition), holds: true };
  if (node.kind === 'binary' && inner === node.right && (node.operator === '&&' || node.operator === '||'))
    return { test: beside(outer, node.left), holds: node.operator === '&&' };
  return null;
}

/** The first `return` of the method itself that stands before the step. */
export function returnBefore(flow: Flow, step: Step): Step | undefined {
  const { start } = outermost(step).node;
  return flow.all('return').find((each) => !each.via && each.node.end <= start && !isDeferred(each));
}

export function jumps(node: Node): boolean {
  if (node.kind === 'block') return node.statements.length > 0 && jumps(node.statements.at(-1)!);
  if (node.kind === 'if') return !!node.alternative && jumps(node.consequent) && jumps(node.alternative);
  return node.kind === 'return' || node.kind === 'throw' || node.kind === 'break' || node.kind === 'continue';
}

/** The simplest conditions that follow from one: `a` and not `b`, from `a && !b`. */
export function partsOf({ test: written, holds }: Condition): Condition[] {
  const test = sourceOf(written);
  const { node } = test;
  if (node.kind === 'unary' && node.operator === '!')
    return partsOf({ test: beside(test, node.operand), holds: !holds });
  if (node.kind !== 'binary' || node.operator !== (holds ? '&&' : '||')) return [{ test, holds }];
  // An operand that is a variable stays one, which keeps this linear.
  return [node.left, node.right].flatMap((operand) => {
    const part = { test: beside(test, operand), holds };
    return withoutParentheses(operand).kind === 'name' ? part : partsOf(part);
  });
}

/** Equal for conditions that differ only in names, or in how they are negated. */
export function conditionKey(flow: Flow, condition: Condition): string {
  const keys = partsOf(condition).map(({ test, holds }) => {
    const { node, element } = test;
    const spell = (part: Node): string => spelling(flow, beside(test, part));
    if (node.kind === 'catch') return `catch ${node.types.map((type) => spellTokens(element.tokens, type))}`;
    if (node.kind === 'case') return `case ${node.labels.map(spell)}`;
    if (node.kind !== 'binary' || !/^[=!]=$/.test(node.operator)) return `${holds} ${spell(node)}`;
    return `${holds === (node.operator === '==')} ${[spell(node.left), spell(node.right)].sort()}`;
  });
  return keys.sort().join(' && ');
}

export function isNull(node: Node): boolean {
  return node.kind === 'literal' && node.text === 'null';
}

/** The `a` of `a == null` or `a != null`. */
export function comparedWithNull(node: Node): Node | null {
  if (node.kind !== 'binary' || !/^[=!]=$/.test(node.operator)) return null;
  return isNull(node.right) ? node.left : isNull(node.left) ? node.right : null;
}

/** Whether the code around an expression fails if it is null. */
export function isDereferenced(node: Node): boolean {
  const { parent } = node;
  if (parent?.kind === 'parentheses' || parent?.kind === 'cast') return isDereferenced(parent);
  if (parent?.kind === 'call' || parent?.kind === 'access' || parent?.kind === 'methodReference')
    return parent.receiver === node;
  if (parent?.kind === 'forEach') return parent.iterable === node;
  return parent?.kind === 'index' && parent.array === node;
}
