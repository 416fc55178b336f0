import type { Node } from './nodes.ts';
import type { List } from './packed.ts';

/** For each word, the elements that hold it in one of their lists. It is a counting sort, which takes milliseconds for a whole tree. */
export class Holders {
  readonly #nodes: readonly Node[];
  /** By name, where its holders start in `#holders`. */
  readonly #starts: Int32Array;
  readonly #holders: Int32Array;

  constructor(nodes: readonly Node[], list: List, wordCount: number) {
    const starts = new Int32Array(wordCount + 1);
    for (let id = 0; id < nodes.length; id++) {
      const { summary } = nodes[id]!;
      for (let at = summary.start(list), end = summary.end(list); at < end; at++) starts[summary.ids[at]!]!++;
    }
    for (let word = 0; word < wordCount; word++) starts[word + 1]! += starts[word]!;
    const holders = new Int32Array(starts[wordCount]!);
    for (let id = nodes.length - 1; id >= 0; id--) {
      const { summary } = nodes[id]!;
      for (let at = summary.start(list), end = summary.end(list); at < end; at++)
        holders[--starts[summary.ids[at]!]!] = id;
    }
    this.#nodes = nodes;
    this.#starts = starts;
    this.#holders = holders;
  }

  /** In the order of their files. */
  of(name: number): Node[] {
    const found: Node[] = [];
    if (name < 0) return found;
    for (let at = this.#starts[name]!; at < this.#starts[name + 1]!; at++) found.push(this.#nodes[this.#holders[at]!]!);
    return found;
  }
}
