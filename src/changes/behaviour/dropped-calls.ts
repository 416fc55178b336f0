// A call that was made for its effect is gone, with nothing in its place.
import { declaredType } from '../../java/elements.ts';
import { descendants } from '../../java/tree.ts';
import { CHECKING } from './exits.ts';
import { beside, type Flow, placeOfGone } from './flow.ts';
import { isAction, receiverOf } from './kept-code.ts';
import { fieldOf, localOf, parameterOf } from './spelling.ts';
import type { Difference, Flows, Step } from './types.ts';

/** More than this is a rewrite, in which no one call stands out. */
const MOST_DROPPED = 2;

export function droppedCalls({ before, after }: Flows): Difference[] {
  const gone = before
    .all('call')
    .filter(
      (was) => isAction(was) && !before.helperAt(was.node) && after.calls(before.nameOf(was.node.name)).length === 0,
    );
  if (new Set(gone.map(({ node }) => node.name)).size > MOST_DROPPED) return [];
  return gone.flatMap((was): Difference | [] => {
    const name = before.nameOf(was.node.name);
    if (CHECKING.test(name) || !outlivesMethod(before, was) || isReplaced(before, after, was)) return [];
    // A `try` with resources, here or in a caller, closes and flushes without a call.
    if (
      /^(close|flush)/.test(name) &&
      (after.all('try').some(({ node }) => node.resources.length > 0) || after.versions.turnsUpElsewhere('try'))
    )
      return [];
    if (before.callees(was).some((callee) => !before.versions.context.other(callee))) return [];
    if (after.versions.turnsUpElsewhere(name) || after.reaches(name, before)) return [];
    return { kind: 'dropped-call', at: placeOfGone(before, was), was };
  });
}

/** Whether it acts on the object, one of its fields or a parameter, rather than on something made here. */
function outlivesMethod(flow: Flow, call: Step<'call'>): boolean {
  const { receiver } = call.node;
  if (!receiver || receiver.kind === 'this' || receiver.kind === 'super') return true;
  const step = beside(call, receiver);
  if (localOf(step)) return parameterOf(flow, step) !== null;
  const field = fieldOf(flow, step);
  const kept = field && flow.versions.context.other(field);
  return !!kept && declaredType(kept).join() === declaredType(field).join();
}

/** Whether its statement lives on in another form, or a new call acts on the same things. */
function isReplaced(before: Flow, after: Flow, was: Step<'call'>): boolean {
  const receiver = receiverOf(before, was);
  const names = new Set(descendants(was.node, 'name').map(({ name }) => before.nameOf(name)));
  const known = new Set(before.all('call', 'new').map(({ node }) => before.nameOf(node.name)));
  return (
    after.all('call', 'new').some((step) => {
      const { node } = step;
      if (known.has(node.name)) return false;
      if (node.kind === 'call' && receiverOf(after, beside(step, node)) === receiver) return true;
      return descendants(node, 'name').some(({ name }) => names.has(name));
    }) || before.versions.counterparts.of({ element: was.element, statement: was.node.statement }) !== null
  );
}
