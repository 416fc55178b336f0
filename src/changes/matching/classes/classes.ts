import { qualifiedName } from '../../../java/elements.ts';
import type { Element } from '../../../java/source-file.ts';
import { unmatched } from '../link.ts';
import { linkClasses, pairMembers } from '../members/members.ts';
import { pairByKey } from '../pairing.ts';
import type { Matching } from '../types.ts';
import { similarClasses } from './similar-classes.ts';

/** Pairs classes, by name and then by what they hold, along with the members that keep their signatures. */
export function matchClasses(matching: Matching): void {
  const { files, partners } = matching;
  const olds = files.flatMap(({ before }) => before?.classes ?? []);
  const news = files.flatMap(({ after }) => after?.classes ?? []);

  function pair(before: Element, after: Element): void {
    if (partners.has(before) || partners.has(after)) return;
    partners.add(before, after);
    linkClasses(matching, before, after);
    pairNamesakes(before.members, after.members);
  }

  function pairNamesakes(a: readonly Element[], b: readonly Element[]): void {
    for (const both of pairByKey(a.filter(isClass), b.filter(isClass), ({ signature }) => signature)) pair(...both);
  }

  for (const { before, after } of files) {
    if (!before || !after) continue;
    if (before.packageName === after.packageName) pairNamesakes(before.members, after.members);
    // A compact source file has members outside any class.
    pairMembers(matching, before.members, after.members, before.path === after.path);
  }
  for (const both of pairByKey(unmatched(matching, olds), unmatched(matching, news), qualifiedName)) pair(...both);
  for (const { before, after } of files) if (before && after) pairNamesakes(before.members, after.members);
  // Outer classes go first, so that their nested classes follow them by name.
  for (const nested of [false, true]) {
    const open = (all: Element[]): Element[] => unmatched(matching, all).filter(({ owner }) => nested || !owner);
    const similar = similarClasses(matching, open(olds), open(news));
    for (const { before, after } of similar.sort((a, b) => a.before.chunk.start - b.before.chunk.start))
      pair(before, after);
  }
  for (const { before, after } of files) {
    for (const each of before?.elements ?? []) if (!partners.has(each)) matching.removed.push(each);
    for (const each of after?.elements ?? []) if (!partners.has(each)) matching.added.push(each);
  }
}

function isClass({ kind }: Element): boolean {
  return kind === 'class';
}
