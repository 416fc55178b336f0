// A field that lives on is no longer set by the method.
import { isWritten } from '../../java/locals.ts';
import type { Element } from '../../java/source-file.ts';
import { sameTokens } from '../../java/tokens.ts';
import { beside, type Flow, placeOfGone } from './flow.ts';
import { callsMore } from './kept-code.ts';
import { fieldOf, localOf } from './spelling.ts';
import type { Difference, Flows, Step } from './types.ts';

export function droppedWrites({ before, after }: Flows): Difference[] {
  const kept = new Set(writesIn(after).map(({ name }) => name));
  const gone = writesIn(before).filter(({ name }) => !kept.has(name));
  const [first] = gone;
  // Several fields at once is a redesign.
  if (!first || gone.some(({ name }) => name !== first.name)) return [];
  if (first.target.node.kind === 'access' && first.target.node.receiver.kind !== 'this') return [];
  const old = fieldOf(before, first.target);
  const field = old && before.versions.context.other(old);
  if (!field || !sameTokens(old.tokens, field.tokens) || isSetElsewhere(after, field)) return [];
  if (after.reaches(field.name, before) && callsMore(after, before)) return [];
  const was = beside(first.target, first.target.node.parent!);
  return [{ kind: 'dropped-write', at: placeOfGone(before, was), was, field: field.name }];
}

function writesIn(flow: Flow): { name: string; target: Step }[] {
  return flow
    .all('name', 'access')
    .filter((step) => !localOf(step) && isWritten(step.element.tokens, step.node.token))
    .map((target) => ({ name: flow.nameOf(target.node.name), target }));
}

/** Whether another method has taken over the job. */
function isSetElsewhere({ versions }: Flow, { name }: Element): boolean {
  const writes = (method: Element | null): number =>
    method?.tokens.filter((token, at) => token === name && isWritten(method.tokens, at)).length ?? 0;
  return [...versions.changed.after.values()]
    .flat()
    .some((method) => writes(method) > writes(versions.context.other(method)));
}
