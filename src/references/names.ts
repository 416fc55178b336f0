import { addTo } from '../collections.ts';
import type { Element, SourceFile } from '../java/source-file.ts';
import { isCapitalised } from '../java/tokens.ts';

/** Listing every token of a file costs about as much as this many searches of it. */
const SEARCHES_PER_LISTING = 8;

/** Finds the elements of a file that hold a name. A sweep asks one file about thousands of names. */
export class Names {
  readonly #searches = new Map<SourceFile, number>();
  readonly #listings = new Map<SourceFile, Map<string, Element[]>>();

  /** In source order. */
  holders(file: SourceFile, names: readonly string[]): Element[] {
    const searches = (this.#searches.get(file) ?? 0) + 1;
    this.#searches.set(file, searches);
    if (searches === SEARCHES_PER_LISTING) this.#listings.set(file, listingOf(file));
    const listing = this.#listings.get(file);
    const found = names.map((name) =>
      listing ? (listing.get(name) ?? []) : file.elements.filter(({ tokens }) => tokens.includes(name)),
    );
    return found.length === 1 ? found[0]! : [...new Set(found.flat())].sort((a, b) => a.index - b.index);
  }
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
