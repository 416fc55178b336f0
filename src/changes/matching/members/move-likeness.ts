import { declaredType, hasBody } from '../../../java/elements.ts';
import { erasure } from '../../../java/header.ts';
import type { Element } from '../../../java/source-file.ts';
import { contentOf, dice, nameSimilarity, wordsIn } from '../similarity.ts';
import { contentSimilarity, parameterSimilarity, sameType } from './member-likeness.ts';

/** What two classes have to do with each other. Small members look alike by chance, so they move only along a tie. */
export interface Tie {
  inherits: boolean;
  /** One names the other. */
  knows: boolean;
  /** Other members moved the same way. */
  company: boolean;
  /** No other member of their name was removed or added. */
  unique: boolean;
}

/** A namesake that scores this much has moved, whatever its own class gained. */
export const SURE = 1.6;
/** Code of less weight than this is as small as a getter or a delegation. */
const SMALL = 8;

/** How likely it is that a member of one class became this member of another; zero where it did not. */
export function moveLikeness(before: Element, after: Element, tie: Tie): number {
  if (before.kind === 'field') return fieldLikeness(before, after, tie);
  const empty = contentOf(before).total + contentOf(after).total === 0;
  return empty ? emptyMethodLikeness(before, after, tie) : methodLikeness(before, after, tie);
}

function emptyMethodLikeness(before: Element, after: Element, { inherits, knows, company, unique }: Tie): number {
  if (before.signature !== after.signature || hasBody(before) !== hasBody(after)) return 0;
  if (inherits) return SURE;
  return Number(!hasBody(before) && (knows || company || unique));
}

function methodLikeness(before: Element, after: Element, { inherits, knows, company, unique }: Tie): number {
  const content = contentSimilarity(before, after);
  const small = Math.min(contentOf(before).total, contentOf(after).total) < SMALL;
  // Constructors and initialisers set up their own class.
  if (before.header.form !== 'method' && !inherits && !company) return 0;
  if (small && !knows && !company && !(unique && content === 1)) return 0;
  const tie = 0.15 * (Number(inherits) + Number(knows)) + 0.1 * Number(company);
  const score = content + 0.2 * parameterSimilarity(before, after) + 0.1 * Number(sameType(before, after)) + tie;
  if (before.name === after.name) return score >= (small ? 0.9 : 0.7) ? score + 0.4 : 0;
  // A method that became a class of its own leaves its name to the class.
  const name = Math.max(nameSimilarity(before.name, after.name), nameSimilarity(before.name, after.owner!.name));
  const total = score + 0.4 * name;
  return total >= (small ? 1.55 : 1) ? total : 0;
}

function fieldLikeness(before: Element, after: Element, { inherits, knows, company, unique }: Tie): number {
  const [a, b] = [contentOf(before), contentOf(after)];
  const value = a.total + b.total > 0 ? dice(a, b) : 0.5;
  if (before.name !== after.name) return value === 1 && a.total > 2 && company && sameType(before, after) ? 1 : 0;
  const type = nameSimilarity(erasure(declaredType(before)), erasure(declaredType(after)));
  if (type < (company ? 0.6 : 1) || before.name === 'serialVersionUID') return 0;
  if (!knows && !company && !(unique && (value === 1 || wordsIn(before.name).length > 1))) return 0;
  if (a.total > 0 && b.total > 0 && value < 0.5 && !inherits && !company) return 0;
  return 0.6 + 0.5 * value + (inherits ? 0.8 : 0) + (company ? 0.5 : 0) + (knows ? 0.25 : 0);
}
