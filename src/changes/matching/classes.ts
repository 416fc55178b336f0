import { qualifiedName } from '../../java/elements.ts';
import type { Element } from '../../java/source-file.ts';
import { link, marry, unmatched } from './link.ts';
import { bestFirst, candidates, pairByKey } from './pairing.ts';
import { type Bag, contentOf, dice, emptyBag, nameSimilarity, overlap, put, union } from './similarity.ts';
import type { Matching } from './types.ts';

interface Profile {
  element: Element;
  /** The names and signatures of its members. */
  outline: Bag;
  content: Bag | null;
}

/** Pairs classes by name, and then the rest by what they hold. */
export function matchClasses(matching: Matching): void {
  const { files, partners } = matching;
  const olds = files.flatMap(({ before }) => before?.classes ?? []);
  const news = files.flatMap(({ after }) => after?.classes ?? []);

  function pair(before: Element, after: Element): void {
    if (partners.has(before) || partners.has(after)) return;
    marry(matching, before, after);
    pairNamesakes(before.members, after.members);
  }

  function pairNamesakes(a: readonly Element[], b: readonly Element[]): void {
    for (const both of pairByKey(a.filter(isClass), b.filter(isClass), ({ signature }) => signature)) pair(...both);
  }

  for (const { before, after } of files) {
    if (before && after && before.packageName === after.packageName) pairNamesakes(before.members, after.members);
  }
  for (const both of pairByKey(unmatched(matching, olds), unmatched(matching, news), qualifiedName)) pair(...both);
  const successors = new Map(files.map(({ before, after }) => [before, after]));
  // Outer classes go first, so that their nested classes follow them by name.
  for (const nested of [false, true]) {
    const [a, b] = [olds, news].map((all) => unmatched(matching, all).filter(({ owner }) => nested || !owner));
    if (a!.length === 0 || b!.length === 0) continue;
    const found = candidates(a!.map(profileOf), b!.map(profileOf), featuresOf, (before, after) => {
      const { owner, file } = before.element;
      const together = owner
        ? partners.get(owner) === after.element.owner
        : !after.element.owner && successors.get(file) === after.element.file;
      return likeness(before, after, together);
    });
    for (const { before, after } of bestFirst(found)) pair(before.element, after.element);
  }
  for (const before of olds) if (partners.has(before)) link(matching, before, partners.get(before)!);
}

function isClass({ kind }: Element): boolean {
  return kind === 'class';
}

function profileOf(element: Element): Profile {
  const outline = emptyBag();
  for (const { header, name, signature, kind } of element.members) {
    const constructs = header.form === 'constructor';
    put(outline, constructs ? 'new' : name, constructs ? 0.2 : 1);
    if (kind === 'method') put(outline, constructs ? signature.slice(name.length) : signature, 0.5);
  }
  return { element, outline, content: null };
}

function featuresOf({ element, outline }: Profile): string[] {
  return [`class ${element.name}`, `class ${element.name} `, `class  ${element.name}`, ...outline.weights.keys()];
}

function contentOfClass(profile: Profile): Bag {
  profile.content ??= union(profile.element.members.filter((member) => !isClass(member)).map(contentOf));
  return profile.content;
}

/** `together` says that git paired their files, or that their owners are partners. */
function likeness(before: Profile, after: Profile, together: boolean): number {
  const [a, b] = [before.element, after.element];
  const outline = dice(before.outline, after.outline);
  const smaller = Math.min(before.outline.total, after.outline.total);
  const sameName = a.name === b.name;
  if (!sameName && !together && outline < 0.3) return 0;
  const [first, second] = [contentOfClass(before), contentOfClass(after)];
  const content = first.total + second.total > 0 ? dice(first, second) : outline;
  const name = nameSimilarity(a.name, b.name);
  const place = nameSimilarity(a.file.path, b.file.path);
  const score = (outline + content) / 2 + 0.3 * name + (together ? 0.2 : 0) + 0.05 * place;
  if (sameName)
    return together || smaller === 0 || overlap(before.outline, after.outline) >= 0.3 * smaller ? score + 0.3 : 0;
  if (a.header.form !== b.header.form && outline < 0.8) return 0;
  if (before.outline.total + after.outline.total === 0) return together && name >= 0.5 ? score : 0;
  return score >= (smaller < 4 && !together ? 0.9 : 0.7) ? score : 0;
}
