// The method has stopped using a parameter, or fails for a null that it took.
import type { Local } from '../../java/locals.ts';
import { type Node, nodeAt, withParentheses } from '../../java/tree.ts';
import { parameterLocals } from '../purity/context.ts';
import { comparedWithNull, isDereferenced } from './conditions.ts';
import { CHECKING } from './exits.ts';
import { type Flow, isDeferred, placeOfGone } from './flow.ts';
import { isReassigned } from './spelling.ts';
import type { Difference, Flows, Step } from './types.ts';

export function parameters({ before, after }: Flows): Difference[] {
  const current = parameterLocals(after.method);
  return parameterLocals(before.method).flatMap((old): Difference | [] => {
    const local = after.pair.variables.get(old);
    const parameter = current.indexOf(local!);
    if (!local || parameter < 0 || old.uses.length === 0) return [];
    const [was, now] = [usesOf(before, old), usesOf(after, local)];
    if (now.length === 0)
      return isStub(after) ? [] : { kind: 'unused-parameter', at: placeOfGone(before, was[0]!), name: local.name };
    const at = now.find(({ node }) => isDereferenced(node));
    if (!at || isDeferred(at) || isReassigned(at, local) || local.annotations.length > 0) return [];
    if (now.some(({ node }) => mayTest(node)) || was.some(({ node }) => isDereferenced(node) || isChecked(node)))
      return [];
    // A value that was tested for null and then used is for `null-checks.ts`.
    return { kind: 'dereferences', at, parameter, wasAccepted: was.every(({ node }) => acceptsNull(node)) };
  });
}

function usesOf({ method }: Flow, { uses }: Local): Step[] {
  return uses.map((use) => ({ element: method, node: nodeAt(method, use), via: null }));
}

/** A method that no longer does anything says so plainly. */
function isStub(flow: Flow): boolean {
  return flow.all('call', 'assignment').length === 0;
}

function isChecked({ parent }: Node): boolean {
  return parent?.kind === 'call' && CHECKING.test(parent.name);
}

function mayTest(use: Node): boolean {
  const { parent } = withParentheses(use);
  if (parent?.kind === 'call' && parent.receiver !== use)
    return isChecked(use) || /^(is|has)[A-Z]|Null|^equals/.test(parent.name);
  return !!parent && (parent.kind === 'instanceof' || comparedWithNull(parent) !== null);
}

function acceptsNull(use: Node): boolean {
  const { parent } = withParentheses(use);
  if (parent?.kind === 'call') return /^(equals(IgnoreCase)?|ofNullable|isNull|nonNull)$/.test(parent.name);
  if (parent?.kind === 'binary') return /^[=!]=$/.test(parent.operator);
  return parent?.kind === 'instanceof';
}
