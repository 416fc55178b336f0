import { addTo, memoised } from '../collections.ts';
import { supertypeNames } from '../java/elements.ts';
import type { Element, SourceFile } from '../java/source-file.ts';
import { isCapitalised } from '../java/tokens.ts';

/** Listing every token of a file costs about as much as this many searches of it. */
const SEARCHES_PER_LISTING = 8;

const searches = new WeakMap<SourceFile, { holders: Map<string, Element[]>; isWhole: boolean }>();

/** The elements of a file that hold a name, in source order. A sweep asks one file about thousands of names. */
export function holdersOf(file: SourceFile, name: string): readonly Element[] {
  let known = searches.get(file) ?? { holders: new Map<string, Element[]>(), isWhole: false };
  if (!known.isWhole && !known.holders.has(name)) {
    if (known.holders.size === SEARCHES_PER_LISTING) known = { holders: listingOf(file), isWhole: true };
    else
      known.holders.set(
        name,
        file.elements.filter(({ tokens }) => tokens.includes(name)),
      );
    searches.set(file, known);
  }
  return known.holders.get(name) ?? [];
}

export function dropHolders(file: SourceFile): void {
  searches.delete(file);
}

const bySupertype = memoised(({ classes }: SourceFile) => {
  const heirs = new Map<string, Element[]>();
  for (const each of classes) for (const name of new Set(supertypeNames(each))) addTo(heirs, name, each);
  return heirs;
});

/** The file's classes that write the name among their supertypes. */
export function heirsIn(file: SourceFile, name: string): Element[] {
  return bySupertype(file).get(name) ?? [];
}

/** The capitalised names in a file's code, among which are the classes that it uses. */
export function classNamesIn({ elements }: SourceFile): string[] {
  const names = new Set<string>();
  for (const { tokens } of elements) for (const token of tokens) if (isCapitalised(token)) names.add(token);
  return [...names];
}

function listingOf({ elements }: SourceFile): Map<string, Element[]> {
  const listing = new Map<string, Element[]>();
  for (const element of elements) {
    for (const token of element.tokens) if (listing.get(token)?.at(-1) !== element) addTo(listing, token, element);
  }
  return listing;
}
