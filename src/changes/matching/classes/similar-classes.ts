import type { Element } from '../../../java/source-file.ts';
import { shapeOf } from '../members/member-similarity.ts';
import { memoised } from '../memoised.ts';
import { mentionsIn } from '../mentions.ts';
import { bestFirst, type Candidate, candidates } from '../pairing.ts';
import { type Bag, contentOf, dice, emptyBag, nameSimilarity, overlap, put, union } from '../similarity.ts';
import type { Matching } from '../types.ts';

/** Classes that were moved or renamed, best first. */
export function similarClasses(matching: Matching, olds: Element[], news: Element[]): Candidate<Element>[] {
  if (olds.length === 0 || news.length === 0) return [];
  const successors = new Map(matching.files.map(({ before, after }) => [before, after]));
  const mentions = mentionsIn(matching);

  function featuresOf(type: Element): string[] {
    const { path } = successors.get(type.file) ?? type.file;
    return [`class ${type.name}`, `file ${path}`, ...outlineOf(type).weights.keys(), ...shapesOf(type).weights.keys()];
  }

  function scoreOf(before: Element, after: Element): number {
    const [a, b] = [outlineOf(before), outlineOf(after)];
    const [outline, smaller] = [dice(a, b), Math.min(a.total, b.total)];
    const paired = !before.owner && !after.owner && successors.get(before.file) === after.file;
    const beside = before.owner
      ? matching.partners.get(before.owner) === after.owner
      : !after.owner && before.file.packageName === after.file.packageName;
    const place = (paired ? 0.2 : beside ? 0.06 : 0) + 0.05 * nameSimilarity(before.file.path, after.file.path);
    if (before.name === after.name) {
      return overlap(a, b) >= 0.25 * smaller ? 1.2 + outline + place : 0;
    }
    const used = mentions.replaced(before, after, false) > 0;
    const plausible = before.header.form === after.header.form ? beside || outline >= 0.15 : outline >= 0.8;
    if (!paired && !used && !plausible) return 0;
    const inside = insideSimilarity(before, after, outline);
    const score = inside + place + 0.3 * nameSimilarity(before.name, after.name) + (used ? 0.25 : 0);
    if (a.total + b.total === 0) return score >= 0.33 ? score : 0;
    // The more members two classes have, the less their likeness can be chance.
    return score >= Math.max(0.58, (paired ? 0.8 : 0.93) - 0.032 * smaller) ? score : 0;
  }

  return bestFirst(candidates(olds, news, featuresOf, scoreOf));
}

/** Renaming its members changes a class's outline, and rewriting them its code, so the more alike counts most. */
function insideSimilarity(before: Element, after: Element, outline: number): number {
  if (codeOf(before).total + codeOf(after).total === 0) return outline;
  const code = Math.max(dice(codeOf(before), codeOf(after)), dice(shapesOf(before), shapesOf(after)));
  return 0.7 * Math.max(outline, code) + 0.3 * Math.min(outline, code);
}

const codeOf = memoised(
  ({ members }: Element): Bag => union(members.filter(({ kind }) => kind !== 'class').map(contentOf)),
);

/** Each method's shape, weighed by its size, so that accessors count for little. The name keeps small classes apart. */
const shapesOf = memoised(({ members, name }: Element): Bag => {
  const shapes = emptyBag();
  put(shapes, name, 40);
  for (const member of members) if (member.kind === 'method') put(shapes, shapeOf(member), contentOf(member).total);
  return shapes;
});

/** The names and signatures of a class's members. */
const outlineOf = memoised(({ members }: Element): Bag => {
  const outline = emptyBag();
  for (const { header, name, signature, kind } of members) {
    const constructs = header.form === 'constructor';
    put(outline, constructs ? 'new' : name, constructs ? 0.2 : 1);
    if (kind === 'method') put(outline, constructs ? signature.slice(name.length) : signature, 0.5);
  }
  return outline;
});
