// A call that ran only under some condition now always runs, or a new way out skips one that always ran.
import { descendants } from '../../java/tree.ts';
import { branchesAround, comparedWithNull, conditionsAt } from './conditions.ts';
import { beside, type Flow, isDeferred, isInside, outermost } from './flow.ts';
import { isAction, keptCalls, receiverOf } from './kept-code.ts';
import { localOf } from './spelling.ts';
import type { Difference, Flows, Step } from './types.ts';

/** Calls that give back or restore something. Skipping other work is what an early return is for. */
const CLEARING_UP =
  /^(close|unlock|release|dispose|shutdown|flush|commit|countDown|restore|reset|pop|decrement|recycle|disconnect|cleanup|cleanUp)([A-Z]|$)/;

export function guards(flows: Flows): Difference[] {
  const { before, after } = flows;
  return keptCalls(flows).flatMap(({ was, now }): Difference | [] => {
    if (!isAction(was) || !isAction(now) || isDeferred(was) || isDeferred(now)) return [];
    if (CLEARING_UP.test(now.node.name) && conditionsAt(was).length === 0 && !returnBefore(before, was)) {
      const at = returnBefore(after, now);
      if (at && !isInside(now, 'try') && comesAfterWork(after, at, now))
        return { kind: 'skipped', at, call: now, when: branchesAround(at)[0] ?? null };
    }
    const [guard, ...others] = branchesAround(was);
    if (guard?.test.node.parent?.kind !== 'if' || guard.test.node.parent.alternative || others.length > 0) return [];
    const isAlways = conditionsAt(now).length === 0 && !returnBefore(after, now) && !isInside(now, 'forEach', 'do');
    // The test may have moved into the callee, or out to the callers.
    const words = descendants(guard.test.node, 'call', 'name', 'access').filter(
      (node) => !localOf(beside(guard.test, node)),
    );
    const hasMoved = (): boolean =>
      after.versions.changed.after.has(now.node.name) ||
      words.some(({ name }) => after.versions.turnsUpElsewhere(name));
    return isAlways && !comparedWithNull(guard.test.node) && !hasMoved() ? { kind: 'unguarded', at: now, guard } : [];
  });
}

function returnBefore(flow: Flow, step: Step): Step | undefined {
  const { start } = outermost(step).node;
  return flow.all('return').find((each) => !each.via && each.node.end <= start && !isDeferred(each));
}

/** Whether the receiver is already in use at the `return`, so that there is something to clear up. */
function comesAfterWork(flow: Flow, exit: Step, call: Step<'call'>): boolean {
  const receiver = receiverOf(flow, call);
  return flow
    .all('call')
    .some(
      (each) => outermost(each).node.end <= exit.node.start && isAction(each) && receiverOf(flow, each) === receiver,
    );
}
