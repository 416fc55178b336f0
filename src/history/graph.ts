import { LRUCache } from 'lru-cache';
import type { Row, Table } from './store/table.ts';
import type { Ancestry } from './types.ts';

const CACHED_ANCESTRIES = 32;

/** Questions about the graph of indexed commits, in which a parent's number is always below its child's. */
export class Graph {
  readonly #table: Table;
  readonly #parents: number[][] = [];
  readonly #ancestries = new LRUCache<string, Ancestry>({ max: CACHED_ANCESTRIES });

  constructor(table: Table) {
    this.#table = table;
  }

  ancestry(tips: readonly string[]): Ancestry {
    const key = tips.join();
    const ancestry = this.#ancestries.get(key) ?? this.#walk(tips);
    this.#ancestries.set(key, ancestry);
    return ancestry;
  }

  isAncestor(ancestor: string, commit: string): boolean {
    const known = this.#ancestries.get(commit);
    if (known) return known.has(ancestor);
    const start = this.#table.row(commit).number;
    const target = this.#table.find(ancestor)?.number ?? Number.POSITIVE_INFINITY;
    if (target > start) return false;
    const reached = new Uint8Array(start - target + 1);
    reached[start - target] = 1;
    for (let number = start; number > target; number--) {
      if (!reached[number - target]) continue;
      for (const parent of this.#parentsOf(number)) if (parent >= target) reached[parent - target] = 1;
    }
    return reached[0] === 1;
  }

  /** Depth first, with first parents first, so that the order does not depend on what else is indexed. */
  #walk(tips: readonly string[]): Ancestry {
    const table = this.#table;
    const seen = new Uint8Array(table.rows.length);
    const commits: Row[] = [];
    const stack = tips.map((tip) => table.row(tip).number).reverse();
    while (stack.length > 0) {
      const number = stack.at(-1)!;
      const unseen = this.#parentsOf(number).find((parent) => !seen[parent]);
      if (unseen !== undefined) stack.push(unseen);
      else {
        stack.pop();
        if (!seen[number]) commits.push(table.rows[number]!);
        seen[number] = 1;
      }
    }
    return { commits, has: (id) => seen[table.find(id)?.number ?? -1] === 1 };
  }

  #parentsOf(number: number): number[] {
    const table = this.#table;
    while (this.#parents.length <= number) {
      this.#parents.push(table.rows[this.#parents.length]!.parents.map((parent) => table.row(parent).number));
    }
    return this.#parents[number]!;
  }
}
