import { hasBody } from '../../java/elements.ts';
import type { Element } from '../../java/source-file.ts';
import { sameTokens } from '../../java/tokens.ts';
import { link, marry } from './link.ts';
import { pairByKey } from './pairing.ts';
import { contentSimilarity } from './signatures.ts';
import { contentOf } from './similarity.ts';
import type { Matching } from './types.ts';

/** A class that gains or loses more members than this is not searched for one that took a signature over. */
const MOST_RIVALS = 30;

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
    if (settled && before.signature === after.signature && sameBytes(before, after)) marry(matching, before, after);
    else changed.push([before, after]);
  }

  // Blocks have no names, so their numbers in the class must not pair them while an equal one is at hand.
  function keyOf({ kind, header, name, signature, tokens }: Element): string {
    if (header.form === 'initialiser') return tokens.join(' ');
    return header.form === 'constructor'
      ? signature.slice(name.length)
      : kind === 'class'
        ? `class ${name}`
        : signature;
  }

  let [start, i, j] = [0, olds.length, news.length];
  for (; start < i && start < j && keyOf(olds[start]!) === keyOf(news[start]!); start++)
    pair(olds[start]!, news[start]!);
  while (i > start && j > start && keyOf(olds[i - 1]!) === keyOf(news[j - 1]!)) [i, j] = [i - 1, j - 1];
  const middle = pairByKey(olds.slice(start, i), news.slice(start, j), keyOf);
  for (const both of middle) pair(...both);
  const kept = new Set(middle.flat());
  const [lost, gained] = [olds.slice(start, i), news.slice(start, j)].map((all) =>
    all.filter((each) => !kept.has(each)),
  );
  while (i < olds.length) pair(olds[i++]!, news[j++]!);
  for (const [before, after] of changed) {
    if (!tookOver(before, after, gained!) && !tookOver(after, before, lost!)) link(matching, before, after);
  }
}

/** One of `others` has the method's body and is not called in its stead, so its signature passed to other code. */
function tookOver(method: Element, namesake: Element, others: readonly Element[]): boolean {
  if (others.length === 0 || others.length > MOST_RIVALS || !hasBody(method) || !hasBody(namesake)) return false;
  if (sameTokens(method.tokens, namesake.tokens) || contentSimilarity(method, namesake) >= 0.4) return false;
  const { weights } = contentOf(namesake);
  if (others.some(({ kind, name }) => kind === 'method' && weights.has(name)) || method.header.form !== 'method')
    return false;
  return others.some((other) => hasBody(other) && contentSimilarity(method, other) >= 0.9);
}

function keepsKey(before: Element | null, after: Element | null): boolean {
  if (!before || !after) return before === after;
  const sameFile = before.file.path === after.file.path && before.file.packageName === after.file.packageName;
  return sameFile && before.signature === after.signature && keepsKey(before.owner, after.owner);
}

function sameBytes({ chunk: a, file }: Element, { chunk: b, file: other }: Element): boolean {
  return a.declaration === b.declaration || file.source.compare(other.source, b.start, b.end, a.start, a.end) === 0;
}
