import type { FileNode, Node } from './nodes.ts';
import { ELEMENT_ROW, FILE_ROW, type List } from './packed.ts';

/**
 * For each word, the elements that hold it in one of their lists. It is a counting sort over the packed rows, which
 * takes milliseconds for a whole tree.
 */
export class Holders {
  readonly #nodes: readonly Node[];
  /** By name, where its holders start in `#holders`. */
  readonly #starts: Int32Array;
  readonly #holders: Int32Array;

  /** `nodes` are those of `files`, in their order. */
  constructor(files: readonly FileNode[], nodes: readonly Node[], list: List, wordCount: number) {
    // Shifted by two: filling then moves each word's start to where it belongs.
    const starts = new Int32Array(wordCount + 2);
    for (const file of files) count(file, list, starts);
    for (let word = 0; word <= wordCount; word++) starts[word + 1]! += starts[word]!;
    const holders = new Int32Array(starts[wordCount + 1]!);
    let id = 0;
    for (const file of files) id = fill(file, list, starts, holders, id);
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

function count({ summary: { numbers, ids } }: FileNode, list: List, starts: Int32Array): void {
  for (let row = FILE_ROW + list; row < numbers.length; row += ELEMENT_ROW)
    for (let at = numbers[row]!, end = numbers[row + 1]!; at < end; at++) starts[ids[at]! + 2]!++;
}

/** Takes the id of the file's first element, and gives that of the next file's. */
function fill(
  { summary: { numbers, ids } }: FileNode,
  list: List,
  starts: Int32Array,
  holders: Int32Array,
  first: number,
): number {
  let id = first;
  for (let row = FILE_ROW + list; row < numbers.length; row += ELEMENT_ROW, id++)
    for (let at = numbers[row]!, end = numbers[row + 1]!; at < end; at++) holders[starts[ids[at]! + 1]!++] = id;
  return id;
}
