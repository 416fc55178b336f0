import { memoised } from '../../collections.ts';
import type { Node } from '../graph/nodes.ts';
import { LIST, type PackedElement } from '../graph/packed.ts';
import { termsOf } from '../graph/terms.ts';
import type { Vocabulary } from '../graph/vocabulary.ts';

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
const MOST_TERMS = 499;

/** Scores test classes against texts, as a search engine would. */
export class Search {
  readonly #classes: readonly Node[];
  readonly #vocabulary: Vocabulary;
  readonly #documents: Document[];
  readonly #titleRarity: (term: string) => number;

  constructor(classes: readonly Node[], vocabulary: Vocabulary) {
    this.#classes = classes;
    this.#vocabulary = vocabulary;
    this.#documents = classes.map(documentOf);
    const holders = new Map<string, number>();
    for (const { title } of this.#documents) for (const term of title) holders.set(term, (holders.get(term) ?? 0) + 1);
    this.#titleRarity = (term) => this.#rarity(holders.get(term)!);
  }

  compare(text: string): Map<Node, Similarity> {
    const query = termsOf(text);
    const wanted = [...query].slice(0, MOST_TERMS).map((term) => this.#vocabulary.find(term));
    // By word, its place in the query from 1.
    const places = new Uint16Array(this.#vocabulary.words.length);
    for (const [place, id] of wanted.entries()) if (id >= 0) places[id] = place + 1;
    const holders = new Int32Array(wanted.length + 1);
    const counts = this.#documents.map(({ parts }) => {
      const count = tally(parts, places);
      for (const place of count.keys()) holders[place]!++;
      return count;
    });
    const rarities = Float64Array.from(holders, (count) => (count > 0 ? this.#rarity(count) : 0));
    const meanLength = sum(this.#documents, ({ length }) => length) / this.#documents.length || 1;
    const wholes = counts.map((each, at) => {
      const damping = SATURATION * (1 - LENGTH_BIAS + (LENGTH_BIAS * this.#documents[at]!.length) / meanLength);
      return sum([...each], ({ 0: place, 1: count }) => (rarities[place]! * count) / (count + damping));
    });
    const members = this.#documents.map(({ parts }) => largest(parts.map((part) => likeness(part, places, rarities))));
    const [bestWhole, bestMember] = [largest(wholes) || 1, largest(members) || 1];
    return new Map(
      this.#classes.map((type, at) => {
        const terms = this.#documents[at]!.title;
        const shared = sum(terms, (term) => (query.has(term) ? this.#titleRarity(term) : 0));
        const title = shared / (sum(terms, this.#titleRarity) + TITLE_PRIOR);
        return [type, { whole: wholes[at]! / bestWhole, member: members[at]! / bestMember, title }];
      }),
    );
  }

  /** Inverse document frequency. */
  #rarity(holders: number): number {
    return Math.log((this.#documents.length + 1) / holders);
  }
}

interface Document {
  /** The class and all that is in it. */
  parts: PackedElement[];
  length: number;
  title: string[];
}

const documentOf = memoised((type: Node): Document => {
  const parts = partsOf(type, []);
  return { parts, length: sum(parts, ({ termsLength }) => termsLength), title: [...termsOf(titleOf(type))] };
});

export function titleOf({ name, file }: Node): string {
  return `${name} ${file.packageName.split('.').at(-1)}`;
}

function partsOf(node: Node, parts: PackedElement[]): PackedElement[] {
  parts.push(node.summary);
  for (const member of node.members) partsOf(member, parts);
  return parts;
}

/** For each term of a query, by its place, how many of the parts hold it. */
function tally(parts: readonly PackedElement[], places: Uint16Array): Map<number, number> {
  const counts = new Map<number, number>();
  for (const part of parts) {
    for (let at = part.start(LIST.terms), end = part.end(LIST.terms); at < end; at++) {
      const place = places[part.ids[at]!]!;
      if (place > 0) counts.set(place, (counts.get(place) ?? 0) + 1);
    }
  }
  return counts;
}

function likeness(part: PackedElement, places: Uint16Array, rarities: Float64Array): number {
  let total = 0;
  for (let at = part.start(LIST.terms), end = part.end(LIST.terms); at < end; at++)
    total += rarities[places[part.ids[at]!]!]!;
  return total && total / (part.termsLength + MEMBER_PRIOR) ** 0.25;
}

function sum<Item>(items: readonly Item[], weightOf: (item: Item) => number): number {
  let total = 0;
  for (let at = 0; at < items.length; at++) total += weightOf(items[at]!);
  return total;
}

function largest(values: readonly number[]): number {
  return values.reduce((most, value) => Math.max(most, value), 0);
}
