// A call that was made under a lock is now made under none.
import { hasThreadSafeType, lockAround, mayBeLocked, mayLock } from '../hidden-edits/locks.ts';
import { beside, type Flow } from './flow.ts';
import { isAction, keptCalls } from './kept-code.ts';
import { fieldOf } from './spelling.ts';
import type { Difference, Flows, Step } from './types.ts';

export function locks(flows: Flows): Difference[] {
  const { before, after } = flows;
  if (!mayLock(before.method)) return [];
  const lost = keptCalls(flows).find(
    ({ was, now }) =>
      isAction(was) && !/lock/i.test(was.node.name) && lockAround(was.element, was.node) && !isProtected(after, now),
  );
  return lost ? [{ kind: 'unlocked', at: lost.now }] : [];
}

function isProtected(flow: Flow, step: Step<'call'>): boolean {
  const field = step.node.receiver && fieldOf(flow, beside(step, step.node.receiver));
  if (mayBeLocked(flow.program, step.element, step.node) || (field && hasThreadSafeType(field))) return true;
  return flow.callees(step).some(mayLock) || (!!step.via && isProtected(flow, step.via));
}
