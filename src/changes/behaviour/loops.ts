// A call that ran for each element now runs at most once.
import { CHECKING } from './exits.ts';
import { isDeferred, isInside } from './flow.ts';
import { isAction, receiverOf } from './kept-code.ts';
import type { Difference, Flows, Step } from './types.ts';

export function loops({ before, after }: Flows): Difference[] {
  const told = new Set<string>();
  return before.all('call').flatMap((was): Difference | [] => {
    const name = before.nameOf(was.node.name);
    if (!isAction(was) || !isInLoop(was) || isDeferred(was) || told.has(name)) return [];
    told.add(name);
    // One check can cover all elements at once.
    if (CHECKING.test(name)) return [];
    const receiver = receiverOf(before, was);
    const calls = after.calls(name);
    const at = calls.find((each) => receiverOf(after, each) === receiver);
    if (
      !at ||
      calls.length > before.calls(name).length ||
      calls.some((each) => isInLoop(each) || isDeferred(each) || each.node.kind !== 'call')
    )
      return [];
    // A call that ends its loop ran once before too. A bulk call, or recursion, may do the loop's work.
    if (
      endsLoop(was) ||
      isInside(was, 'catch') ||
      after.calls(`${name}All`).length > 0 ||
      after.calls(after.method.name).length > 0
    )
      return [];
    return after.versions.turnsUpElsewhere(name) || /^(append|write)/.test(name) ? [] : { kind: 'left-loop', at };
  });
}

function isInLoop(step: Step): boolean {
  return isInside(step, 'for', 'forEach', 'while', 'do');
}

function endsLoop({ node }: Step): boolean {
  const last = node.parent!.parent!.children.at(-1)!;
  return last.kind === 'break' || last.kind === 'return' || last.kind === 'throw';
}
