// Two calls that act on the same thing have changed places.
import { isWritten } from '../../java/locals.ts';
import { descendants, treeOf } from '../../java/tree.ts';
import { jumps } from './conditions.ts';
import { around, beside, type Flow, isDeferred } from './flow.ts';
import { isAction, type KeptCall, keptCalls, receiverOf } from './kept-code.ts';
import { fieldOf, spelling } from './spelling.ts';
import type { Difference, Flows, Step } from './types.ts';

const MOST_CALLS = 60;
/** The order of these, among themselves, is rarely meant. */
const CONFIGURING = /^(set|with|add|put|register|check|require|assert|validate|not)([A-Z]|$)/;

export function order(flows: Flows): Difference[] {
  const { after } = flows;
  const calls = keptCalls(flows)
    .filter(({ was, now }) => isAction(was) && isAction(now) && !isDeferred(was) && !isDeferred(now))
    .slice(0, MOST_CALLS);
  const places = new Map(after.steps.map(({ node }, index) => [node, index]));
  for (const [index, first] of calls.entries()) {
    for (const second of calls.slice(index + 1)) {
      if (places.get(first.now.node)! < places.get(second.now.node)! || !inSequence(first, second)) continue;
      if (CONFIGURING.test(first.now.node.name) && CONFIGURING.test(second.now.node.name)) continue;
      const shared = sharedBy(after, first.now, second.now);
      if (shared) return [{ kind: 'order', at: second.now, other: first.now, shared }];
    }
  }
  return [];
}

/** Whether in each version both run in one pass, rather than in different branches. */
function inSequence(first: KeptCall, second: KeptCall): boolean {
  return follows(first.was, second.was) && follows(second.now, first.now);
}

function follows(earlier: Step, later: Step): boolean {
  const outside = new Set([...around(later)].map(({ outer }) => outer.node));
  for (const { outer } of around(earlier)) {
    if (outside.has(outer.node)) return outer.node.kind === 'block';
    if (outer.node.kind === 'block' && !outer.via && jumps(outer.node)) return false;
  }
  return false;
}

/** The name of a field that one callee writes and the other uses, or of a variable that one acts on and the other gets. */
function sharedBy(flow: Flow, one: Step<'call'>, other: Step<'call'>): string | null {
  for (const [a, b] of [
    [one, other],
    [other, one],
  ] as const) {
    const receiver = receiverOf(flow, a);
    const given = b.node.arguments.find((each) => each.kind === 'name' && spelling(flow, beside(b, each)) === receiver);
    if (given?.kind === 'name') return given.name;
    if (receiver !== receiverOf(flow, b)) continue;
    const used = new Set(fieldsIn(flow, b).map(({ name }) => name));
    const written = fieldsIn(flow, a).find(({ name, isSet }) => isSet && used.has(name));
    if (written) return written.name;
  }
  return null;
}

function fieldsIn(flow: Flow, call: Step<'call'>): { name: string; isSet: boolean }[] {
  return flow.callees(call).flatMap((element) =>
    descendants(treeOf(element), 'name', 'access')
      .filter((node) => fieldOf(flow, { element, node, via: null }))
      .map(({ name, token }) => ({ name, isSet: isWritten(element.tokens, token) })),
  );
}
