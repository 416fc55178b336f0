import { memoised } from '../../collections.ts';
import type { Element } from '../../java/source-file.ts';
import { isLiteral, isName, PRIMITIVES } from '../../java/tokens.ts';

/** Of a token in a bag. `filler` is what a reader skips; `bigram` is two words that follow one another. */
const WEIGHT = { word: 1, keyword: 0.5, bigram: 0.5, operator: 0.25, filler: 0.05 };
/** A weight below this is what rounding left over. */
const NEGLIGIBLE = 0.01;

/** A weighted multiset of words. */
export interface Bag {
  weights: Map<string, number>;
  total: number;
}

export function emptyBag(): Bag {
  return { weights: new Map(), total: 0 };
}

export function put(bag: Bag, word: string, weight: number): void {
  bag.weights.set(word, (bag.weights.get(word) ?? 0) + weight);
  bag.total += weight;
}

/** Names and literals tell code apart; keywords do so less, and punctuation hardly. */
export function weightOf(token: string): number {
  if (isName(token) || isLiteral(token) || PRIMITIVES.has(token)) return WEIGHT.word;
  if (token === ';' || token === ')' || token === '}' || token === 'this' || token === 'final') return WEIGHT.filler;
  return token.length > 2 ? WEIGHT.keyword : WEIGHT.operator;
}

export function bagOf(tokens: readonly string[]): Bag {
  const bag = emptyBag();
  for (const token of tokens) put(bag, token, weightOf(token));
  return bag;
}

export function overlap(a: Bag, b: Bag): number {
  if (a.weights.size > b.weights.size) return overlap(b, a);
  let shared = 0;
  a.weights.forEach((weight, word) => {
    shared += Math.min(weight, b.weights.get(word) ?? 0);
  });
  return shared;
}

/** Dice's coefficient, from 0 to 1; 0 for two empty bags. */
export function dice(a: Bag, b: Bag): number {
  return (2 * overlap(a, b)) / (a.total + b.total || 1);
}

export function without(a: Bag, b: Bag): Bag {
  const rest = emptyBag();
  for (const [word, weight] of a.weights) {
    const left = weight - (b.weights.get(word) ?? 0);
    if (left > NEGLIGIBLE) put(rest, word, left);
  }
  return rest;
}

export function union(bags: readonly Bag[]): Bag {
  const all = emptyBag();
  for (const bag of bags) for (const [word, weight] of bag.weights) put(all, word, weight);
  return all;
}

/** The bag with some names exchanged, in its bigrams too. */
export function withNames(bag: Bag, names: ReadonlyMap<string, string>): Bag {
  const renamed = emptyBag();
  for (const [entry, weight] of bag.weights) {
    const words = entry.split(' ').map((word) => names.get(word) ?? word);
    put(renamed, words.join(' '), weight);
  }
  return renamed;
}

/** The lower-case words of `camelCase`, `UPPER_CASE` or a sentence. */
export function wordsIn(text: string): string[] {
  return text.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g)?.map((word) => word.toLowerCase()) ?? [];
}

export function nameSimilarity(a: string, b: string): number {
  if (a === b) return 1;
  const [first, second] = [wordsIn(a), new Set(wordsIn(b))];
  return (2 * first.filter((word) => second.has(word)).length) / Math.max(2, first.length + second.size);
}

/** The words of a method's body or a field's initialiser, and each two that follow one another. */
export const contentOf = memoised((element: Element): Bag => {
  const bag = emptyBag();
  const { tokens, header, variable } = element;
  const { start, end } = variable
    ? (variable.initialiser ?? { start: 0, end: 0 })
    : { start: header.end, end: tokens.length };
  let previous = '';
  for (let at = start; at < end; at++) {
    const token = tokens[at]!;
    const weight = weightOf(token);
    if (weight < WEIGHT.keyword) continue;
    put(bag, token, weight);
    if (previous) put(bag, `${previous} ${token}`, WEIGHT.bigram);
    previous = tokens[at + 1] === ';' ? '' : token;
  }
  return bag;
});
