import type { Element } from '../../java/source-file.ts';
import { link, marry } from './link.ts';
import { pairByKey } from './pairing.ts';
import type { Matching } from './types.ts';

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
  function pair(before: Element, after: Element): void {
    if (before.kind === 'class') return;
    if (settled && before.signature === after.signature && sameBytes(before, after)) marry(matching, before, after);
    else link(matching, before, after);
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
  for (const both of pairByKey(olds.slice(start, i), news.slice(start, j), keyOf)) pair(...both);
  while (i < olds.length) pair(olds[i++]!, news[j++]!);
}

function keepsKey(before: Element | null, after: Element | null): boolean {
  if (!before || !after) return before === after;
  const sameFile = before.file.path === after.file.path && before.file.packageName === after.file.packageName;
  return sameFile && before.signature === after.signature && keepsKey(before.owner, after.owner);
}

function sameBytes({ chunk: a, file }: Element, { chunk: b, file: other }: Element): boolean {
  return a.declaration === b.declaration || file.source.compare(other.source, b.start, b.end, a.start, a.end) === 0;
}
