import { memoised } from '../../../collections.ts';
import type { Element } from '../../../java/source-file.ts';
import { shapeOf } from '../members/member-similarity.ts';
import { mentionsIn } from '../mentions.ts';
import { bestFirst, type Candidate, candidates } from '../pairing.ts';
import { type Bag, contentOf, dice, emptyBag, nameSimilarity, overlap, put, union } from '../similarity.ts';
import type { Matching } from '../types.ts';

/** What each sign adds to the similarity of two classes' insides, which is from 0 to 1. */
const BONUS = { sameName: 1.2, filesPaired: 0.2, samePlace: 0.06, path: 0.05, name: 0.3, usesFollow: 0.25 };
/** Classes of one name must share this much of the smaller outline. */
const MIN_NAMESAKE_OVERLAP = 0.25;
/** Without another sign, two classes are compared only if their outlines are this similar. */
const MIN_OUTLINE = { sameForm: 0.15, otherForm: 0.8 };
/** The score that makes a pair. It falls towards `floor` with each member, as chance gets less likely. */
const MIN_SCORE = { empty: 0.33, filesPaired: 0.8, other: 0.93, perMember: 0.032, floor: 0.58 };
/** Of the similarities of outline and of code. */
const INSIDE_WEIGHT = { higher: 0.7, lower: 0.3 };
const OUTLINE_WEIGHT = { name: 1, signature: 0.5, constructorName: 0.2 };
/** Of a class's own name among its methods' shapes. */
const CLASS_NAME_WEIGHT = 40;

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
    const place =
      (paired ? BONUS.filesPaired : beside ? BONUS.samePlace : 0) +
      BONUS.path * nameSimilarity(before.file.path, after.file.path);
    if (before.name === after.name) {
      if (overlap(a, b) < MIN_NAMESAKE_OVERLAP * smaller) return 0;
      // A class may be renamed to free its name for another, so the name counts only as far as the members agree.
      return (a.total + b.total > 0 ? outline : 1) * BONUS.sameName + outline + place;
    }
    const used = mentions.replaced(before, after, false) > 0;
    const plausible =
      before.header.form === after.header.form
        ? beside || outline >= MIN_OUTLINE.sameForm
        : outline >= MIN_OUTLINE.otherForm;
    if (!paired && !used && !plausible) return 0;
    const inside = insideSimilarity(before, after, outline);
    const score = inside + place + BONUS.name * nameSimilarity(before.name, after.name) + (used ? BONUS.usesFollow : 0);
    if (a.total + b.total === 0) return score >= MIN_SCORE.empty ? score : 0;
    const least = (paired ? MIN_SCORE.filesPaired : MIN_SCORE.other) - MIN_SCORE.perMember * smaller;
    return score >= Math.max(MIN_SCORE.floor, least) ? score : 0;
  }

  return bestFirst(candidates(olds, news, featuresOf, scoreOf));
}

/** Renaming its members changes a class's outline, and rewriting them its code, so the more alike counts most. */
function insideSimilarity(before: Element, after: Element, outline: number): number {
  if (codeOf(before).total + codeOf(after).total === 0) return outline;
  const code = Math.max(dice(codeOf(before), codeOf(after)), dice(shapesOf(before), shapesOf(after)));
  return INSIDE_WEIGHT.higher * Math.max(outline, code) + INSIDE_WEIGHT.lower * Math.min(outline, code);
}

const codeOf = memoised(
  ({ members }: Element): Bag => union(members.filter(({ kind }) => kind !== 'class').map(contentOf)),
);

/** Each method's shape, weighed by its size, so that accessors count for little. The name keeps small classes apart. */
const shapesOf = memoised(({ members, name }: Element): Bag => {
  const shapes = emptyBag();
  put(shapes, name, CLASS_NAME_WEIGHT);
  for (const member of members) if (member.kind === 'method') put(shapes, shapeOf(member), contentOf(member).total);
  return shapes;
});

/** The names and signatures of a class's members. */
const outlineOf = memoised(({ members }: Element): Bag => {
  const outline = emptyBag();
  for (const { header, name, signature, kind } of members) {
    const constructs = header.form === 'constructor';
    put(outline, constructs ? 'new' : name, constructs ? OUTLINE_WEIGHT.constructorName : OUTLINE_WEIGHT.name);
    if (kind === 'method')
      put(outline, constructs ? signature.slice(name.length) : signature, OUTLINE_WEIGHT.signature);
  }
  return outline;
});
