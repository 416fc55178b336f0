import { declaredType, is } from '../../../java/elements.ts';
import type { Element } from '../../../java/source-file.ts';
import type { Partners } from '../../matching/partners.ts';
import type { ElementPair } from '../../matching/types.ts';
import type { Context } from '../context.ts';
import { isSelfContained } from './fields.ts';

/** The members, among those chosen, that now stand on the other side of another chosen one. */
export function outOfOrder(
  partners: Partners,
  { before, after }: ElementPair,
  chosen: (member: Element) => boolean,
): Element[] {
  if (keepsOrder(partners, before, after)) return [];
  const members = after.members.filter((member) => chosen(member) && partners.get(member)?.owner === before);
  const places = members.map((member) => partners.get(member)!.index);
  const crossed = new Set<Element>();
  let [latest, earliest] = [-1, Number.POSITIVE_INFINITY];
  for (let i = 0, j = members.length - 1; j >= 0; i++, j--) {
    if (places[i]! < latest) crossed.add(members[i]!);
    if (places[j]! > earliest) crossed.add(members[j]!);
    [latest, earliest] = [Math.max(latest, places[i]!), Math.min(earliest, places[j]!)];
  }
  return [...crossed];
}

function keepsOrder(partners: Partners, before: Element, { members }: Element): boolean {
  let latest = -1;
  for (const member of members) {
    const old = partners.get(member);
    if (old?.owner !== before) continue;
    if (old.index < latest) return false;
    latest = old.index;
  }
  return true;
}

/** The members whose new order can matter: enum constants, and initialisers that could see each other. */
export function reorderedInitialisers(context: Context, pair: ElementPair): Element[] {
  const { before, after } = pair;
  if (keepsOrder(context.matching.partners, before, after)) return [];
  const runs = ({ kind, header, variable }: Element): boolean =>
    header.form === 'initialiser' || (kind === 'field' && (!variable || variable.initialiser !== null));
  const selfContained = (element: Element): boolean => isSelfContained({ element, program: context.after });
  const isFolded = (member: Element): boolean =>
    is(member, 'final') &&
    selfContained(member) &&
    !member.tokens.includes('new') &&
    /^([a-z]+|String)$/.test(declaredType(member).at(-1) ?? '');
  if (outOfOrder(context.matching.partners, pair, runs).length === 0) return [];
  return [true, false].flatMap((statics) => {
    const crossed = outOfOrder(
      context.matching.partners,
      pair,
      (each) => runs(each) && is(each, 'static') === statics && !isFolded(each),
    );
    return crossed.every(selfContained) ? [] : crossed;
  });
}
