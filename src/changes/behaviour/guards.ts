// A call that ran only under some condition now always runs.
import { descendants } from '../../java/tree.ts';
import { comparedWithNull, conditionsAt, isDereferenced, returnBefore } from './conditions.ts';
import { beside, type Flow, isDeferred, isInside } from './flow.ts';
import { hasMovedOrGone, isAction, keptCalls } from './kept-code.ts';
import { spelling } from './spelling.ts';
import type { Condition, Difference, Flows, Step } from './types.ts';

export function guards(flows: Flows): Difference[] {
  const { before, after } = flows;
  if (before.all('if').length <= after.all('if').length) return [];
  for (const { was, now } of keptCalls(flows)) {
    if (!isAction(was) || !isAction(now) || isDeferred(was) || !runsAlways(after, now)) continue;
    const [guard, second] = conditionsAt(was);
    if (!guard || second || !onlySkips(guard) || protectsFromNull(before, guard)) continue;
    // An edited callee may make the test itself.
    if (!after.versions.changed.after.has(now.node.name) && !hasMovedOrGone(before, guard.test))
      return [{ kind: 'unguarded', at: now, guard }];
  }
  return [];
}

function runsAlways(flow: Flow, call: Step): boolean {
  return (
    !isInside(call, 'lambda', 'class', 'forEach', 'do') && conditionsAt(call).length === 0 && !returnBefore(flow, call)
  );
}

/** Whether it is a plain `if` around the call, or one before it that does nothing but return. */
function onlySkips({ test: { node }, holds }: Condition): boolean {
  const statement = node.parent;
  if (statement?.kind !== 'if' || statement.alternative) return false;
  return holds || descendants(statement.consequent, 'throw', 'call', 'new').length === 0;
}

/** That is for `null-checks.ts` to judge. */
function protectsFromNull(flow: Flow, { test }: Condition): boolean {
  const operand = comparedWithNull(test.node);
  const key = operand && spelling(flow, beside(test, operand));
  return !!operand && flow.all(operand.kind).some((use) => isDereferenced(use.node) && spelling(flow, use) === key);
}
