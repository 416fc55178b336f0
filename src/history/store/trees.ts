import { LRUCache } from 'lru-cache';
import { StateTree } from '../fold/state-tree.ts';
import type { Journal } from './journal.ts';
import type { Row, Table } from './table.ts';

/** First parents between checkpoints, and so the most frames that loading a tree reads. */
const CHECKPOINT_INTERVAL = 1024;
const CACHED_TREES = 512;

function isCheckpoint(row: Row): boolean {
  return row.depth % CHECKPOINT_INTERVAL === 0;
}

/** The tree of every commit, stored as its difference from the first parent's. */
export class Trees {
  readonly #journal: Journal;
  readonly #table: Table;
  readonly #cache = new LRUCache<string, StateTree>({ max: CACHED_TREES });

  constructor(journal: Journal, table: Table) {
    this.#journal = journal;
    this.#table = table;
  }

  load(commit: string | null | undefined): StateTree {
    if (!commit) return StateTree.EMPTY;
    const frames: number[] = [];
    let base = this.#cache.get(commit);
    for (let row = this.#table.row(commit); !base; ) {
      if (row.tree) frames.push(row.tree);
      if (isCheckpoint(row)) base = StateTree.EMPTY;
      else {
        row = this.#table.row(row.parents[0]!);
        base = this.#cache.get(row.id);
      }
    }
    const tree = base.with(frames.reverse().flatMap((frame) => this.#journal.readJson<number[]>(frame)));
    this.#cache.set(commit, tree);
    return tree;
  }

  /** Returns the frame, or 0 if there is nothing to store. */
  save(row: Row, changes: readonly number[]): number {
    const tree = this.load(row.parents[0]).with(changes);
    this.#cache.set(row.id, tree);
    const stored = isCheckpoint(row) ? tree.changesFrom(StateTree.EMPTY) : changes;
    return stored.length > 0 ? this.#journal.appendJson(stored) : 0;
  }
}
