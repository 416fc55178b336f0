import { memoised } from '../../../collections.ts';
import { declaredType, parametersOf } from '../../../java/elements.ts';
import { erasure, typeTokens } from '../../../java/header.ts';
import type { Element } from '../../../java/source-file.ts';
import { isLiteral, isName } from '../../../java/tokens.ts';
import { type Bag, bagOf, contentOf, dice, emptyBag, put, wordsIn } from '../similarity.ts';

export function sameType(a: Element, b: Element): boolean {
  return erasure(declaredType(a)) === erasure(declaredType(b));
}

/** From 0 to 1, by the names and types of two methods' parameters; 1 where neither has any. */
export function parameterSimilarity(a: Element, b: Element): number {
  return parametersOf(a).length + parametersOf(b).length === 0 ? 1 : dice(parameterBag(a), parameterBag(b));
}

function parameterBag(method: Element): Bag {
  const bag = emptyBag();
  for (const parameter of parametersOf(method)) {
    put(bag, parameter.name, 1);
    put(bag, erasure(typeTokens(method.tokens, parameter)), 1);
  }
  return bag;
}

/** Shorter members have one shape by chance. */
const SHORTEST_SHAPE = 25;

/** A member's tokens without its names: renames leave them alone. */
export const shapeOf = memoised(({ tokens, header }: Element): string =>
  tokens
    .slice(header.token)
    .map((token) => (isName(token) ? '' : token))
    .join(' '),
);

/** From 0 to 1, by two bodies' words; halfway to 1 where they differ in nothing but names. */
export function contentSimilarity(a: Element, b: Element): number {
  const words = dice(contentOf(a), contentOf(b));
  const length = a.tokens.length - a.header.token;
  const alike = length >= SHORTEST_SHAPE && length === b.tokens.length - b.header.token && shapeOf(a) === shapeOf(b);
  return alike ? (1 + words) / 2 : words;
}

/**
 * As `contentSimilarity`, for methods of two classes. One that moves to the class of a parameter loses that
 * parameter, since it becomes `this`, and one that leaves its class may gain it as a parameter.
 */
export function movedSimilarity(a: Element, b: Element): number {
  const plain = contentSimilarity(a, b);
  const [lost, gained] = [parameterOfClass(a, b), parameterOfClass(b, a)];
  return lost || gained ? Math.max(plain, dice(bodyWithout(a, lost), bodyWithout(b, gained))) : plain;
}

function parameterOfClass(method: Element, { owner }: Element): string | undefined {
  return parametersOf(method).find((each) => erasure(typeTokens(method.tokens, each)) === owner?.name)?.name;
}

function bodyWithout({ tokens, header }: Element, name: string | undefined): Bag {
  return bagOf(tokens.slice(header.end).filter((token) => token !== name && (isName(token) || isLiteral(token))));
}

/** What to look a member up by, among many. */
export function featuresOf(member: Element): string[] {
  const { name, signature } = member;
  return [
    `#${name}`,
    `##${signature}`,
    ...wordsIn(name).map((word) => `~${word}`),
    ...contentOf(member).weights.keys(),
  ];
}
