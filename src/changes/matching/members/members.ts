import { hasBody } from '../../../java/elements.ts';
import type { Element } from '../../../java/source-file.ts';
import { sameTokens } from '../../../java/tokens.ts';
import { link } from '../link.ts';
import { pairByKey } from '../pairing.ts';
import { contentOf } from '../similarity.ts';
import type { Matching } from '../types.ts';
import { contentSimilarity } from './member-similarity.ts';

/** A class that gains or loses more members than this is not searched for one that took a signature over. */
const MOST_RIVALS = 30;
/** Two bodies less similar than the first are different code, and from the second on they are the same code. */
const DIFFERENT_BODY = 0.4;
const SAME_BODY = 0.9;

/** Lists a pair of classes, and pairs the methods and fields that keep their signatures. */
export function linkClasses(matching: Matching, before: Element, after: Element): void {
  link(matching, before, after);
  pairMembers(matching, before.members, after.members, keepsKey(before, after));
}

/** `settled` says that their keys and paths stay, so that an unchanged member need not be listed. */
export function pairMembers(
  matching: Matching,
  olds: readonly Element[],
  news: readonly Element[],
  settled: boolean,
): void {
  const changed: [Element, Element][] = [];

  function pair(before: Element, after: Element): void {
    if (before.kind === 'class') return;
    if (settled && before.signature === after.signature && sameBytes(before, after))
      matching.partners.add(before, after);
    else changed.push([before, after]);
  }

  let start = 0;
  let i = olds.length;
  let j = news.length;
  while (start < i && start < j && sameKey(olds[start]!, news[start]!)) pair(olds[start]!, news[start++]!);
  for (; i > start && j > start && sameKey(olds[i - 1]!, news[j - 1]!); j--) i--;
  const lost = new Set(olds.slice(start, i));
  const gained = new Set(news.slice(start, j));
  for (const { 0: before, 1: after } of pairByKey([...lost], [...gained], keyOf)) {
    lost.delete(before);
    gained.delete(after);
    pair(before, after);
  }
  while (i < olds.length) pair(olds[i++]!, news[j++]!);
  for (const { 0: before, 1: after } of changed) {
    if (!tookOver(before, after, gained) && !tookOver(after, before, lost)) link(matching, before, after);
  }
}

function sameKey(a: Element, b: Element): boolean {
  return (a.header === b.header && a.signature === b.signature) || keyOf(a) === keyOf(b);
}

function keyOf({ kind, header, name, signature, tokens }: Element): string {
  if (kind === 'class') return `class ${name}`;
  // Blocks have no names, and their numbers shift when one is added.
  if (header.form === 'initialiser') return tokens.join(' ');
  return header.form === 'constructor' ? signature.slice(name.length) : signature;
}

/** Whether the method's body went to one of `others`, and its `namesake` is unrelated code that reuses the signature. */
function tookOver(method: Element, namesake: Element, others: ReadonlySet<Element>): boolean {
  if (others.size === 0 || others.size > MOST_RIVALS || method.header.form !== 'method') return false;
  if (!hasBody(method) || !hasBody(namesake) || sameTokens(method.tokens, namesake.tokens)) return false;
  const rivals = [...others].filter(hasBody);
  if (rivals.length === 0 || contentSimilarity(method, namesake) >= DIFFERENT_BODY) return false;
  const called = rivals.some(({ name }) => contentOf(namesake).weights.has(name));
  return !called && rivals.some((rival) => contentSimilarity(method, rival) >= SAME_BODY);
}

function keepsKey(before: Element | null, after: Element | null): boolean {
  if (!before || !after) return before === after;
  const sameFile = before.file.path === after.file.path && before.file.packageName === after.file.packageName;
  return sameFile && before.signature === after.signature && keepsKey(before.owner, after.owner);
}

function sameBytes({ chunk: a, file }: Element, { chunk: b, file: other }: Element): boolean {
  return a.declaration === b.declaration || file.source.compare(other.source, b.start, b.end, a.start, a.end) === 0;
}
