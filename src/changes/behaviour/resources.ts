// Something that the method opened and closed is still opened, and no longer closed.
import { beside, type Flow } from './flow.ts';
import { localOf, sourceOf, spelling } from './spelling.ts';
import type { Difference, Flows, Step } from './types.ts';

const CLOSING = /^(close|dispose|shutdown|disconnect|release|using)|^Cleanup$/;
/** Closing these does nothing. */
const IN_MEMORY = /^(ByteArray|String|CharArray)/;

export function resources({ before, after }: Flows): Difference[] {
  const closed = new Set(closedIn(before).map((step) => spelling(before, step)));
  if (closed.size === 0) return [];
  const stillClosed = closedIn(after).map((step) => spelling(after, step));
  if (stillClosed.length >= closed.size) return [];
  return after.all('new', 'call').flatMap((at): Difference | [] => {
    const key = spelling(after, at);
    // A wrapper closes what it wraps.
    if (!closed.has(key) || stillClosed.some((each) => each.includes(key)) || IN_MEMORY.test(at.node.name)) return [];
    if (isHandedOn(after, at) || (stillClosed.length === 0 && after.reaches(CLOSING, before))) return [];
    return { kind: 'unclosed', at };
  });
}

function closedIn(flow: Flow): Step[] {
  const declared = flow
    .all('try')
    .flatMap((step) =>
      step.node.resources.map((each) => beside(step, (each.kind === 'variable' && each.initialiser) || each)),
    );
  const closed = flow.all('call').flatMap((step) => {
    const target = /^close(Quietly)?$/.test(step.node.name) && (step.node.arguments[0] ?? step.node.receiver);
    return target ? beside(step, target) : [];
  });
  return [...declared, ...closed].map(sourceOf).filter(({ node }) => node.kind === 'new' || node.kind === 'call');
}

/** Whether it is returned, stored or wrapped, so that closing it falls to other code. */
function isHandedOn(flow: Flow, opened: Step): boolean {
  const uses = flow.all('name').filter((use) => localOf(use) && sourceOf(use).node === opened.node);
  return [opened, ...uses].some(({ node: { parent } }) =>
    ['return', 'assignment', 'new', 'lambda'].includes(parent!.kind),
  );
}
