import { declaredType, hasBody } from '../../../java/elements.ts';
import { erasure } from '../../../java/header.ts';
import type { Element } from '../../../java/source-file.ts';
import { contentOf, dice, nameSimilarity, wordsIn } from '../similarity.ts';
import { contentSimilarity, parameterSimilarity, sameType } from './member-similarity.ts';

/** What two classes have to do with each other. Small members look alike by chance, so they move only along a tie. */
export interface ClassRelation {
  inherits: boolean;
  /** One names the other. */
  knows: boolean;
  /** Other members moved the same way. */
  othersMoved: boolean;
  /** No other member of their name was removed or added. */
  unique: boolean;
}

/** A namesake that scores this much has moved, whatever its own class gained. */
export const SURE = 1.6;
/** Code of less weight than this is as small as a getter or a delegation. */
const SMALL = 8;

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
  const content = contentSimilarity(before, after);
  const small = Math.min(contentOf(before).total, contentOf(after).total) < SMALL;
  // Constructors and initialisers set up their own class.
  if (before.header.form !== 'method' && !inherits && !othersMoved) return 0;
  if (small && !knows && !othersMoved && !(unique && content === 1)) return 0;
  const relation = 0.15 * (Number(inherits) + Number(knows)) + 0.1 * Number(othersMoved);
  const score = content + 0.2 * parameterSimilarity(before, after) + 0.1 * Number(sameType(before, after)) + relation;
  if (before.name === after.name) return score >= (small ? 0.9 : 0.7) ? score + 0.4 : 0;
  // A method that became a class of its own leaves its name to the class.
  const name = Math.max(nameSimilarity(before.name, after.name), nameSimilarity(before.name, after.owner!.name));
  const total = score + 0.4 * name;
  return total >= (small ? 1.55 : 1) ? total : 0;
}

function fieldScore(before: Element, after: Element, { inherits, knows, othersMoved, unique }: ClassRelation): number {
  const [a, b] = [contentOf(before), contentOf(after)];
  const value = a.total + b.total > 0 ? dice(a, b) : 0.5;
  if (before.name !== after.name) return value === 1 && a.total > 2 && othersMoved && sameType(before, after) ? 1 : 0;
  const type = nameSimilarity(erasure(declaredType(before)), erasure(declaredType(after)));
  if (type < (othersMoved ? 0.6 : 1) || before.name === 'serialVersionUID') return 0;
  if (!knows && !othersMoved && !(unique && (value === 1 || wordsIn(before.name).length > 1))) return 0;
  if (a.total > 0 && b.total > 0 && value < 0.5 && !inherits && !othersMoved) return 0;
  return 0.6 + 0.5 * value + (inherits ? 0.8 : 0) + (othersMoved ? 0.5 : 0) + (knows ? 0.25 : 0);
}
