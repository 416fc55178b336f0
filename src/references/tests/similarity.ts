import type { Node } from '../graph/nodes.ts';
import { termsOf } from '../graph/terms.ts';

/** How alike a test class's words are to a text's. Each is from 0 to 1. */
export interface Similarity {
  /** Of the class as a whole, by BM25, relative to the most alike class. */
  whole: number;
  /** Of its one member that is most alike, relative to the most alike member of any class. */
  member: number;
  /** How much of its name and of its package's last part the text holds. */
  title: number;
}

/** BM25's usual constants. */
const SATURATION = 1.2;
const LENGTH_BIAS = 0.75;
/** Added to the characters of a member and to the weight of a title, so that tiny ones do not win by one word. */
const MEMBER_PRIOR = 120;
const TITLE_PRIOR = 3;
/** A change with more is about everything. */
const MOST_TERMS = 500;

/** Scores test classes against texts, as a search engine would. */
export class Search {
  readonly #classes: readonly Node[];
  /** For each class, the terms of each of its parts. */
  readonly #documents: string[][];
  readonly #lengths: number[];
  readonly #titles: string[][];
  readonly #titleRarity: (term: string) => number;

  constructor(classes: readonly Node[]) {
    this.#classes = classes;
    this.#documents = classes.map((type) => partsOf(type, []));
    this.#lengths = this.#documents.map((parts) => sum(parts, (terms) => terms.length));
    this.#titles = classes.map((type) => [...termsOf(titleOf(type))]);
    this.#titleRarity = rarities(this.#titles);
  }

  compare(text: string): Map<Node, Similarity> {
    const query = termsOf(text);
    // Terms are word characters alone. The first alternative keeps an empty query from matching everywhere.
    const wanted = new RegExp(` (?:${['$', ...query].slice(0, MOST_TERMS).join('|')})\\b`, 'g');
    const hits = this.#documents.map((parts) => parts.map((terms): string[] => terms.match(wanted) ?? NO_TERMS));
    const counts = hits.map(tally);
    const rarity = rarities(counts.map((each) => [...each.keys()]));
    const meanLength = sum(this.#lengths, Number) / this.#lengths.length || 1;
    const wholes = counts.map((each, at) => {
      const damping = SATURATION * (1 - LENGTH_BIAS + (LENGTH_BIAS * this.#lengths[at]!) / meanLength);
      return sum([...each], ({ 0: term, 1: count }) => (rarity(term) * count) / (count + damping));
    });
    const members = hits.map((parts, at) =>
      largest(
        parts.map((terms, part) => sum(terms, rarity) / (this.#documents[at]![part]!.length + MEMBER_PRIOR) ** 0.25),
      ),
    );
    const [bestWhole, bestMember] = [largest(wholes) || 1, largest(members) || 1];
    return new Map(
      this.#classes.map((type, at) => {
        const shared = sum(this.#titles[at]!, (term) => (query.has(term) ? this.#titleRarity(term) : 0));
        const title = shared / (sum(this.#titles[at]!, this.#titleRarity) + TITLE_PRIOR);
        return [type, { whole: wholes[at]! / bestWhole, member: members[at]! / bestMember, title }];
      }),
    );
  }
}

const NO_TERMS: string[] = [];

export function titleOf({ name, file }: Node): string {
  return `${name} ${file.packageName.split('.').at(-1)}`;
}

function partsOf(node: Node, parts: string[]): string[] {
  parts.push(node.summary.terms);
  for (const member of node.members) partsOf(member, parts);
  return parts;
}

/** Inverse document frequency. */
function rarities(documents: readonly string[][]): (term: string) => number {
  const rarity = tally(documents);
  for (const [term, holders] of rarity) rarity.set(term, Math.log((documents.length + 1) / holders));
  return (term) => rarity.get(term)!;
}

function tally(lists: readonly string[][]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const terms of lists) for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
  return counts;
}

function sum<Item>(items: readonly Item[], weightOf: (item: Item) => number): number {
  let total = 0;
  for (let at = 0; at < items.length; at++) total += weightOf(items[at]!);
  return total;
}

function largest(values: readonly number[]): number {
  return values.reduce((most, value) => Math.max(most, value), 0);
}
