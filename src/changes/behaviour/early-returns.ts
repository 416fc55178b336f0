// A new way out skips a call that clears up, and that always ran.
import { branchesAround, conditionsAt, returnBefore } from './conditions.ts';
import { beside, type Flow, isDeferred, isInside, outermost } from './flow.ts';
import { isAction, keptCalls, receiverOf } from './kept-code.ts';
import { sourceOf } from './spelling.ts';
import type { Difference, Flows, Step } from './types.ts';

/** Calls that give back or restore something. Skipping other work is what an early return is for. */
const CLEARING_UP =
  /^(close|unlock|release|dispose|shutdown|flush|commit|countDown|restore|reset|pop|decrement|recycle|disconnect|clean[uU]p)([A-Z]|$)/;

export function earlyReturns(flows: Flows): Difference[] {
  const { before, after } = flows;
  return keptCalls(flows).flatMap(({ was, now }): Difference | [] => {
    if (!CLEARING_UP.test(now.node.name) || !isAction(was) || isDeferred(was) || isDeferred(now)) return [];
    if (conditionsAt(was).length > 0 || returnBefore(before, was)) return [];
    const at = returnBefore(after, now);
    if (!at || isInside(now, 'try') || !comesAfterWork(after, at, now)) return [];
    return { kind: 'skipped', at, call: now, when: branchesAround(at)[0] ?? null };
  });
}

/** Whether the receiver is already in use at the `return`, so that there is something to clear up. */
function comesAfterWork(flow: Flow, exit: Step, call: Step<'call'>): boolean {
  const receiver = receiverOf(flow, call);
  const earlier = (step: Step): boolean => outermost(step).node.end <= exit.node.start;
  const { receiver: written } = call.node;
  const opened = written && sourceOf(beside(call, written));
  if (opened && opened.node !== written && opened.node.kind === 'new') return earlier(opened);
  return flow.all('call').some((each) => earlier(each) && isAction(each) && receiverOf(flow, each) === receiver);
}
