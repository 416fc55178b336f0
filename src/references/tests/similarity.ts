import { memoised } from '../../collections.ts';
import type { Node } from '../graph/nodes.ts';
import { LIST } from '../graph/packed.ts';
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
  readonly #places = new Map<Node, number>();
  readonly #vocabulary: Vocabulary;
  readonly #documents: Document[];
  readonly #titleRarity: (term: string) => number;

  constructor(classes: readonly Node[], vocabulary: Vocabulary) {
    for (const type of classes) this.#places.set(type, this.#places.size);
    this.#vocabulary = vocabulary;
    this.#documents = classes.map(documentOf);
    const holders = new Map<string, number>();
    for (const { title } of this.#documents) for (const term of title) holders.set(term, (holders.get(term) ?? 0) + 1);
    this.#titleRarity = (term) => this.#rarity(holders.get(term)!);
  }

  compare(text: string): (type: Node) => Similarity {
    const query = termsOf(text);
    const wanted = [...query].slice(0, MOST_TERMS).map((term) => this.#vocabulary.find(term));
    // By word, its place in the query from 1.
    const places = new Uint16Array(this.#vocabulary.words.length);
    for (const [place, id] of wanted.entries()) if (id >= 0) places[id] = place + 1;
    const holders = new Int32Array(wanted.length + 1);
    const scratch = new Int32Array(wanted.length + 1);
    const counts = this.#documents.map((document) => tally(document, places, scratch));
    for (const pairs of counts) for (let at = 0; at < pairs.length; at += 2) holders[pairs[at]!]!++;
    const rarities = Float64Array.from(holders, (count) => (count > 0 ? this.#rarity(count) : 0));
    const meanLength = sum(this.#documents, ({ length }) => length) / this.#documents.length || 1;
    const wholes = counts.map((pairs, at) => {
      const damping = SATURATION * (1 - LENGTH_BIAS + (LENGTH_BIAS * this.#documents[at]!.length) / meanLength);
      return bm25(pairs, rarities, damping);
    });
    const members = this.#documents.map((document, at) =>
      counts[at]!.length > 0 ? likeness(document, places, rarities) : 0,
    );
    const [bestWhole, bestMember] = [largest(wholes) || 1, largest(members) || 1];
    return (type) => {
      const at = this.#places.get(type)!;
      const terms = this.#documents[at]!.title;
      const shared = sum(terms, (term) => (query.has(term) ? this.#titleRarity(term) : 0));
      const title = shared / (sum(terms, this.#titleRarity) + TITLE_PRIOR);
      return { whole: wholes[at]! / bestWhole, member: members[at]! / bestMember, title };
    };
  }

  /** Inverse document frequency. */
  #rarity(holders: number): number {
    return Math.log((this.#documents.length + 1) / holders);
  }
}

interface Document {
  ids: Int32Array;
  /** For the class and each element in it: where its terms start and end in `ids`, and their length. */
  parts: number[];
  length: number;
  title: string[];
}

const documentOf = memoised((type: Node): Document => {
  const document: Document = { ids: type.summary.ids, parts: [], length: 0, title: [...termsOf(titleOf(type))] };
  addParts(type, document);
  return document;
});

export function titleOf({ name, file }: Node): string {
  return `${name} ${file.packageName.split('.').at(-1)}`;
}

function addParts({ summary, members }: Node, document: Document): void {
  document.parts.push(summary.start(LIST.terms), summary.end(LIST.terms), summary.termsLength);
  document.length += summary.termsLength;
  for (let at = 0; at < members.length; at++) addParts(members[at]!, document);
}

/** Pairs of a term's place in the query and how many of the parts hold it. `counts` is all zeros, and is left so. */
function tally({ ids, parts }: Document, places: Uint16Array, counts: Int32Array): number[] {
  const pairs: number[] = [];
  for (let part = 0; part < parts.length; part += 3) {
    for (let at = parts[part]!, end = parts[part + 1]!; at < end; at++) {
      const place = places[ids[at]!]!;
      if (place > 0 && counts[place]!++ === 0) pairs.push(place, 0);
    }
  }
  for (let at = 0; at < pairs.length; at += 2) {
    pairs[at + 1] = counts[pairs[at]!]!;
    counts[pairs[at]!] = 0;
  }
  return pairs;
}

function bm25(pairs: readonly number[], rarities: Float64Array, damping: number): number {
  let total = 0;
  for (let at = 0; at < pairs.length; at += 2)
    total += (rarities[pairs[at]!]! * pairs[at + 1]!) / (pairs[at + 1]! + damping);
  return total;
}

/** Of the part that is most alike. */
function likeness({ ids, parts }: Document, places: Uint16Array, rarities: Float64Array): number {
  let best = 0;
  for (let part = 0; part < parts.length; part += 3) {
    let total = 0;
    for (let at = parts[part]!, end = parts[part + 1]!; at < end; at++) total += rarities[places[ids[at]!]!]!;
    if (total > 0) best = Math.max(best, total / (parts[part + 2]! + MEMBER_PRIOR) ** 0.25);
  }
  return best;
}

function sum<Item>(items: readonly Item[], weightOf: (item: Item) => number): number {
  let total = 0;
  for (let at = 0; at < items.length; at++) total += weightOf(items[at]!);
  return total;
}

function largest(values: readonly number[]): number {
  return values.reduce((most, value) => Math.max(most, value), 0);
}
