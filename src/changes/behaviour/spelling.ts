// Expressions as text that is the same in both versions wherever only names, variables and helpers differ.
import { bind } from '../../java/binding.ts';
import { bodyOf } from '../../java/body.ts';
import { is } from '../../java/elements.ts';
import { isWritten, type Local } from '../../java/locals.ts';
import { expressionAt, initialiserOf } from '../../java/tree.ts';
import { parameterLocals } from '../purity/context.ts';
import { beside, type Flow } from './flow.ts';
import type { Step } from './types.ts';

/** Past this, code is spelled as it is written. Variables made of variables would spell out to an exponential length. */
const MOST_NODES = 60;

export function localOf({ element, node }: Step): Local | undefined {
  return node.kind === 'name' ? bodyOf(element).localAt[node.token] : undefined;
}

export function isReassigned({ element }: Step, local: Local): boolean {
  return local.uses.some((use) => isWritten(element.tokens, use));
}

/** What an expression stands for, past parentheses, casts, variables that are set once, and helpers' parameters. */
export function sourceOf(step: Step): Step {
  const { element, node, via } = step;
  if (node.kind === 'parentheses') return sourceOf(beside(step, node.inner));
  if (node.kind === 'cast') return sourceOf(beside(step, node.operand));
  const local = localOf(step);
  if (!local || isReassigned(step, local)) return step;
  const value = local.initialiser && local.initialiser.end <= node.start && expressionAt(element, local.initialiser);
  if (value) return sourceOf(beside(step, value));
  const argument = via?.node.arguments[parameterLocals(element).indexOf(local)];
  return argument ? sourceOf(beside(via, argument)) : step;
}

/** Which of the method's own parameters the expression is. */
export function parameterOf(flow: Flow, step: Step): number | null {
  const index = parameterLocals(flow.method).indexOf(localOf(sourceOf(step))!);
  return index < 0 ? null : index;
}

export function spelling(flow: Flow, root: Step): string {
  let nodes = 0;
  function spell(written: Step): string {
    if (++nodes > MOST_NODES) return written.element.tokens.slice(written.node.start, written.node.end).join(' ');
    const source = sourceOf(written);
    const { element, node } = source;
    const local = localOf(source);
    if (local) return (flow.version === 'before' && flow.pair.variables.get(local)?.name) || local.name;
    if (node.kind === 'name' || (node.kind === 'access' && node.receiver.kind === 'this'))
      return flow.nameOf(node.name);
    const parts: string[] = [];
    let at = node.start;
    for (const child of [...node.children, null]) {
      for (const token of element.tokens.slice(at, child?.start ?? node.end)) parts.push(flow.nameOf(token));
      if (child) parts.push(spell(beside(source, child)));
      at = child?.end ?? at;
    }
    return `(${parts.join(' ').replace(/^\(this\) \. /, '')})`;
  }
  return spell(root);
}

/** The repository's field that an expression names. May throw `Pending`. */
export function fieldOf(flow: Pick<Flow, 'program'>, { element, node }: Step): Step['element'] | null {
  if (node.kind !== 'name' && node.kind !== 'access') return null;
  const binding = bind(flow.program, element, node.token);
  return binding.kind === 'members' && binding.members[0]?.kind === 'field' ? binding.members[0] : null;
}

/** A literal's value, spelled one way, and where it is written; constants are followed. May throw `Pending`. */
export function constantOf(flow: Pick<Flow, 'program'>, written: Step, depth = 0): { value: string; at: Step } | null {
  const at = sourceOf(written);
  const { node } = at;
  if (depth > DEEPEST_CONSTANT) return null;
  if (node.kind === 'literal') return { value: canonical(node.text), at };
  const numberIn = (part: Step['node']): number => Number(constantOf(flow, beside(at, part), depth + 1)?.value);
  if (node.kind === 'unary' || node.kind === 'binary') {
    const fold = ARITHMETIC[node.operator];
    const left = node.kind === 'unary' ? 0 : fold ? numberIn(node.left) : Number.NaN;
    const value = fold && !Number.isNaN(left) ? fold(left, numberIn(node.children.at(-1)!)) : Number.NaN;
    return Number.isNaN(value) ? null : { value: String(value), at };
  }
  const field = fieldOf(flow, at);
  const value = field && is(field, 'final') && initialiserOf(field);
  return value ? constantOf(flow, { element: field, node: value, via: null }, depth + 1) : null;
}

const DEEPEST_CONSTANT = 6;
const ARITHMETIC: Record<string, (a: number, b: number) => number> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '<<': (a, b) => a * 2 ** b,
};

function canonical(literal: string): string {
  if (!/^[\d.]/.test(literal)) return literal;
  const digits = literal.replaceAll('_', '').replace(/^0[xX]/.test(literal) ? /[lL]$/ : /[lLfFdD]$/, '');
  return String(Number(/^0\d+$/.test(digits) ? `0o${digits}` : digits));
}
