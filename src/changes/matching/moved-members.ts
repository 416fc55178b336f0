import { hasBody } from '../../java/elements.ts';
import type { Element } from '../../java/source-file.ts';
import { Hierarchy } from './hierarchy.ts';
import { link, unmatched } from './link.ts';
import { candidates } from './pairing.ts';
import { featuresOf, parameterSimilarity, sameType } from './signatures.ts';
import { contentOf, dice, nameSimilarity } from './similarity.ts';
import type { Matching } from './types.ts';

/** Pairs members that left one class with those that came into another. */
export function matchMovedMembers(matching: Matching): void {
  const hierarchy = new Hierarchy(matching);
  for (const [kind, likeness] of [
    ['method', methodLikeness],
    ['field', fieldLikeness],
  ] as const) {
    const [olds, news] = [matching.removed, matching.added].map((all) =>
      unmatched(matching, all).filter((each) => each.kind === kind && each.owner),
    );
    if (olds!.length === 0 || news!.length === 0) continue;
    const found = candidates(olds!, news!, featuresOf, (before, after) => {
      if (matching.partners.get(before.owner!) === after.owner || before.header.form !== after.header.form) return 0;
      const related =
        hierarchy.inherits(before.owner!, after.owner!) || hierarchy.inherits(after.owner!, before.owner!);
      return likeness(before, after, related);
    });
    for (const { before, after } of found.sort((a, b) => b.score - a.score)) {
      const [successor, predecessor] = [matching.partners.get(before), matching.partners.get(after)];
      const pulled =
        !successor && predecessor?.owner !== before.owner && hierarchy.inherits(before.owner!, after.owner!);
      const pushed =
        !predecessor && successor?.owner !== after.owner && hierarchy.inherits(after.owner!, before.owner!);
      if ((!successor && !predecessor) || pulled || pushed) link(matching, before, after);
    }
  }
}

function methodLikeness(before: Element, after: Element, related: boolean): number {
  const sameName = before.name === after.name;
  if (before.header.form === 'constructor' && !related) return 0;
  const [a, b] = [contentOf(before), contentOf(after)];
  const body = dice(a, b);
  if (!sameName && body < 0.6) return 0;
  const parameters = parameterSimilarity(before, after);
  const score = body + 0.2 * parameters + 0.1 * Number(sameType(before, after)) + (related ? 0.2 : 0);
  if (a.total + b.total === 0)
    return before.signature === after.signature && hasBody(before) === hasBody(after) && (related || !hasBody(before))
      ? score + 1
      : 0;
  if (sameName) return score >= 0.75 ? score + 0.5 : 0;
  const total = score + 0.4 * nameSimilarity(before.name, after.name);
  return total >= (a.total < 8 ? 1.45 : 1.1) ? total : 0;
}

function fieldLikeness(before: Element, after: Element, related: boolean): number {
  if (before.name !== after.name || !sameType(before, after) || before.name === 'serialVersionUID') return 0;
  return 1 + dice(contentOf(before), contentOf(after)) + (related ? 1 : 0);
}
