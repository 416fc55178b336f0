// A field that lives on, such as an option, no longer has a say in the method.
import { is } from '../../java/elements.ts';
import { isWritten } from '../../java/locals.ts';
import { sameTokens } from '../../java/tokens.ts';
import { isDereferenced } from './conditions.ts';
import { placeOfGone } from './flow.ts';
import { callsMore } from './kept-code.ts';
import { fieldOf, localOf } from './spelling.ts';
import type { Difference, Flows } from './types.ts';

export function droppedReads({ before, after }: Flows): Difference[] {
  const kept = new Set(after.all('name', 'access').map(({ node }) => node.name));
  const gone = before
    .all('name', 'access')
    .filter((step) => !kept.has(before.nameOf(step.node.name)) && !localOf(step))
    .filter(({ node }) => node.kind === 'name' || node.receiver.kind === 'this');
  const [was] = gone;
  // Several fields at once is a redesign, and one that is called or set is told as that.
  if (!was || gone.some(({ node }) => node.name !== was.node.name) || callsMore(after, before)) return [];
  if (gone.some(({ element, node }) => isDereferenced(node) || isWritten(element.tokens, node.token))) return [];
  const old = fieldOf(before, was);
  const field = old && before.versions.context.other(old);
  if (!field || is(field, 'static') || !sameTokens(old.tokens, field.tokens)) return [];
  if (after.versions.turnsUpElsewhere(field.name) || after.reaches(field.name, before)) return [];
  return [{ kind: 'dropped-read', at: placeOfGone(before, was), field: field.name }];
}
