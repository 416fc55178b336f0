import { declaredType, hasBody } from '../../../java/elements.ts';
import { erasure } from '../../../java/header.ts';
import type { Element } from '../../../java/source-file.ts';
import { contentOf, dice, nameSimilarity, wordsIn } from '../similarity.ts';
import { contentSimilarity, movedSimilarity, parameterSimilarity, sameType } from './member-similarity.ts';

/** What two classes have to do with each other. Small members look alike by chance, so they move only between related classes. */
export interface ClassRelation {
  inherits: boolean;
  /** One names the other. */
  knows: boolean;
  /** Other members moved the same way. */
  othersMoved: boolean;
  /** No other member of their name was removed or added, or no other method of their signature was added. */
  unique: boolean;
}

/** A namesake that scores this much has moved, whatever its own class gained. */
export const SURE = 1.6;
/** Code of less weight than this is as small as a getter or a delegation. */
const SMALL = 8;

/** What each sign adds to the similarity of two methods' bodies, which is from 0 to 1. */
const METHOD_BONUS = { related: 0.15, othersMoved: 0.1, parameters: 0.2, sameType: 0.1, name: 0.4 };
const MIN_METHOD_SCORE = { sameName: 0.7, smallSameName: 0.9, renamed: 1, smallRenamed: 1.55 };

/** The parts of the score of two fields of one name. */
const FIELD_BONUS = { sameName: 0.6, value: 0.5, inherits: 0.8, othersMoved: 0.5, knows: 0.25 };
/** The similarity of two fields' values where neither has one. Below it, two values are different. */
const NEUTRAL_VALUE = 0.5;
/** A field that moves along with others may have a type whose name is only this similar. */
const MIN_TYPE_SIMILARITY = 0.6;
/** A value of no more weight than this, such as `0` or `new A()`, cannot identify a renamed field. */
const COMMON_VALUE = 2;

/** How likely it is that a member of one class became this member of another; zero where it did not. */
export function moveScore(before: Element, after: Element, relation: ClassRelation): number {
  if (before.kind === 'field') return fieldScore(before, after, relation);
  const empty = contentOf(before).total + contentOf(after).total === 0;
  return empty ? emptyMethodScore(before, after, relation) : methodScore(before, after, relation);
}

function emptyMethodScore(
  before: Element,
  after: Element,
  { inherits, knows, othersMoved, unique }: ClassRelation,
): number {
  if (before.signature !== after.signature || hasBody(before) !== hasBody(after)) return 0;
  if (inherits) return SURE;
  return Number(!hasBody(before) && (knows || othersMoved || unique));
}

function methodScore(before: Element, after: Element, { inherits, knows, othersMoved, unique }: ClassRelation): number {
  const content = before.name === after.name ? movedSimilarity(before, after) : contentSimilarity(before, after);
  const small = Math.min(contentOf(before).total, contentOf(after).total) < SMALL;
  // Constructors and initialisers set up their own class.
  if (before.header.form !== 'method' && !inherits && !othersMoved) return 0;
  if (small && !knows && !othersMoved && !(unique && content === 1)) return 0;
  const relation =
    METHOD_BONUS.related * (Number(inherits) + Number(knows)) + METHOD_BONUS.othersMoved * Number(othersMoved);
  const score =
    content +
    METHOD_BONUS.parameters * parameterSimilarity(before, after) +
    METHOD_BONUS.sameType * Number(sameType(before, after)) +
    relation;
  if (before.name === after.name)
    return score >= (small ? MIN_METHOD_SCORE.smallSameName : MIN_METHOD_SCORE.sameName)
      ? score + METHOD_BONUS.name
      : 0;
  // A method that became a class of its own leaves its name to the class.
  const name = Math.max(nameSimilarity(before.name, after.name), nameSimilarity(before.name, after.owner!.name));
  const total = score + METHOD_BONUS.name * name;
  return total >= (small ? MIN_METHOD_SCORE.smallRenamed : MIN_METHOD_SCORE.renamed) ? total : 0;
}

function fieldScore(before: Element, after: Element, { inherits, knows, othersMoved, unique }: ClassRelation): number {
  const [a, b] = [contentOf(before), contentOf(after)];
  const value = a.total + b.total > 0 ? dice(a, b) : NEUTRAL_VALUE;
  if (before.name !== after.name)
    return value === 1 && a.total > COMMON_VALUE && othersMoved && sameType(before, after) ? 1 : 0;
  const type = nameSimilarity(erasure(declaredType(before)), erasure(declaredType(after)));
  if (type < (othersMoved ? MIN_TYPE_SIMILARITY : 1) || before.name === 'serialVersionUID') return 0;
  if (!knows && !othersMoved && !(unique && (value === 1 || wordsIn(before.name).length > 1))) return 0;
  if (a.total > 0 && b.total > 0 && value < NEUTRAL_VALUE && !inherits && !othersMoved) return 0;
  return (
    FIELD_BONUS.sameName +
    FIELD_BONUS.value * value +
    (inherits ? FIELD_BONUS.inherits : 0) +
    (othersMoved ? FIELD_BONUS.othersMoved : 0) +
    (knows ? FIELD_BONUS.knows : 0)
  );
}
