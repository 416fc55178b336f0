// A value that was used only after a test for null is now used without one.
import { groupBy } from '../../collections.ts';
import { declaredType } from '../../java/elements.ts';
import { erasure } from '../../java/header.ts';
import type { Local } from '../../java/locals.ts';
import { sameTokens } from '../../java/tokens.ts';
import { descendants, type Node } from '../../java/tree.ts';
import { comparedWithNull, conditionsAt, isDereferenced, partsOf } from './conditions.ts';
import { CHECKING } from './exits.ts';
import { beside, type Flow } from './flow.ts';
import { fieldOf, isReassigned, localOf, parameterOf, sourceOf, spelling } from './spelling.ts';
import type { Difference, Flows, Step } from './types.ts';

/** By convention, a method with such a result never gives null. */
const NEVER_NULL = /^(Optional|Stream|Mono|Flux|CompletableFuture)$/;

export function nullChecks({ before, after }: Flows): Difference[] {
  const tested = new Set(testedIn(before));
  for (const key of tested.size > 0 ? testedIn(after) : []) tested.delete(key);
  if (tested.size === 0) return [];
  const [old, current] = [before, after].map((flow) =>
    groupBy(flow.all('name', 'access', 'call'), (step) => spelling(flow, step)),
  );
  return [...tested].flatMap((key): Difference | [] => {
    const uses = current!.get(key) ?? [];
    const at = uses.find(({ node }) => isDereferenced(node));
    const dereferences = (old!.get(key) ?? []).filter(({ node }) => isDereferenced(node));
    if (!at || dereferences.length === 0 || !dereferences.every((use) => isGuarded(before, use, key))) return [];
    if (uses.some(({ node }) => mayBeTested(node)) || hasNewGuard(before, at) || mayBePresent(after, at)) return [];
    return { kind: 'null-check', at, parameter: parameterOf(after, at) };
  });
}

function testedIn(flow: Flow): string[] {
  return flow.all('binary').flatMap((step) => {
    const operand = comparedWithNull(step.node);
    return operand ? spelling(flow, beside(step, operand)) : [];
  });
}

function isGuarded(flow: Flow, use: Step, key: string): boolean {
  return conditionsAt(use)
    .flatMap(partsOf)
    .some(({ test, holds }) => {
      const operand = comparedWithNull(test.node);
      const isPresent = test.node.kind === 'binary' && holds === (test.node.operator === '!=');
      return !!operand && isPresent && spelling(flow, beside(test, operand)) === key;
    });
}

function mayBeTested(node: Node): boolean {
  const { parent } = node;
  if (parent?.kind === 'instanceof' || (parent?.kind === 'assignment' && parent.target === node)) return true;
  if (parent?.kind !== 'call' || parent.receiver === node) return false;
  return CHECKING.test(parent.name) || /^(is|has)[A-Z]|Null/.test(parent.name);
}

/** A test that the old version lacks may rule out null in its own way, as `hasParent()` does for `parent`. */
function hasNewGuard(before: Flow, use: Step): boolean {
  const known = new Set(before.steps.map(({ node }) => ('name' in node ? before.nameOf(node.name) : '')));
  return conditionsAt(use).some(({ test }) =>
    descendants(test.node, 'call', 'name').some((node) => !known.has(node.name) && !localOf(beside(test, node))),
  );
}

/** Whether the test may have been needless, or what gives the value changed too. */
function mayBePresent(flow: Flow, use: Step): boolean {
  const source = sourceOf(use);
  const { node } = source;
  const local = localOf(source);
  if (local) return local.role !== 'parameter' || isReassigned(source, local) || isAnnotatedAnew(flow, local);
  if (node.kind === 'call') {
    const isWrapped = flow.callees(beside(source, node)).some((each) => NEVER_NULL.test(erasure(declaredType(each))));
    return isWrapped || /^orElse(Throw|Get)$|^require/.test(node.name) || flow.versions.changed.after.has(node.name);
  }
  const field = fieldOf(flow, source);
  const old = field && flow.versions.context.other(field);
  if (!field || !old || !sameTokens(old.tokens, field.tokens)) return true;
  return field.owner!.members.some(
    (each) => each.header.form === 'constructor' && flow.versions.changed.after.get(each.name)?.includes(each),
  );
}

/** A parameter that loses `@Nullable` or gains `@NonNull` says itself that the test is no longer needed. */
function isAnnotatedAnew({ pair }: Flow, parameter: Local): boolean {
  const old = [...pair.variables].find(([, current]) => current === parameter)?.[0];
  const annotationsOf = ({ annotations }: Local): string => annotations.map(({ name }) => name).join();
  return !old || annotationsOf(old) !== annotationsOf(parameter);
}
