import { LRUCache } from 'lru-cache';
import type { Change, FileChange } from '../../changes/types.ts';
import type { StateTree } from '../fold/state-tree.ts';
import { Graph } from '../graph.ts';
import type { StoredRepair, Touches } from '../types.ts';
import { type PackedFiles, packedFiles, unpackChange, unpackFile } from './change-codec.ts';
import { FileStates, type StoredState } from './file-states.ts';
import type { Journal } from './journal.ts';
import { Table } from './table.ts';
import { unpackTouches } from './touch-codec.ts';
import { Trees } from './trees.ts';

const CACHED_CHANGE_LINES = 100_000;
const CACHED_NUMBERS = 8_000_000;
const NO_TOUCHES: Touches = { files: [], elements: [] };
const NO_CHANGE: Change = {
  pure: false,
  files: [],
  elements: [],
  refactorings: [],
  hiddenEdits: [],
  gaps: [],
};

/** Typed access to one build of the index. Only the table is loaded at the start. */
export class IndexStore {
  readonly journal: Journal;
  readonly table = new Table();
  readonly graph = new Graph(this.table);
  readonly states: FileStates;
  readonly trees: Trees;
  readonly #touches = new Map<number, Touches>();
  readonly #changes = new LRUCache<number, Change>({
    maxSize: CACHED_CHANGE_LINES,
    sizeCalculation({ files }) {
      const lines = files.reduce((sum, file) => sum + file.added.length + file.deleted.length + 5, 5);
      // A sweep too large to be kept would be unpacked again for every reader.
      return Math.min(lines, CACHED_CHANGE_LINES);
    },
  });
  /** Many lines are traced through a few sweeps, and each wants one file of thousands. */
  readonly #packed = new LRUCache<number, PackedFiles>({
    maxSize: CACHED_NUMBERS,
    sizeCalculation({ files }) {
      const numbers = files.reduce((sum, file) => sum + file.added.length + file.deleted.length + 80, 1);
      return Math.min(numbers, CACHED_NUMBERS / 4);
    },
  });
  readonly #files = new LRUCache<string, FileChange>({
    maxSize: CACHED_CHANGE_LINES,
    sizeCalculation: ({ added, deleted }) => Math.min(added.length + deleted.length + 5, CACHED_CHANGE_LINES),
  });

  constructor(journal: Journal) {
    this.journal = journal;
    this.states = new FileStates(journal, this.table);
    this.trees = new Trees(journal, this.table);
  }

  /** Reads what other processes have added. False if this build is damaged or has been replaced. */
  catchUp(): boolean {
    const segments = this.journal.catchUp();
    for (const segment of segments ?? []) this.table.load(segment);
    return segments !== null;
  }

  commit(): void {
    const segment = this.table.takeSegment();
    if (segment) this.journal.commit(segment);
  }

  entry(tree: StateTree, path: string): number {
    const number = this.table.pathNumber(path);
    return number === undefined ? 0 : tree.get(number);
  }

  file(tree: StateTree, path: string | undefined): StoredState | null {
    const entry = path === undefined ? 0 : this.entry(tree, path);
    return entry > 0 ? this.states.load(entry) : null;
  }

  change(commit: string): Change {
    const frame = this.table.row(commit).change;
    if (!frame) return NO_CHANGE;
    const change = this.#changes.get(frame) ?? unpackChange(this.journal.readFrame(frame));
    this.#changes.set(frame, change);
    return change;
  }

  /** One file of a commit's change, by its old or its new path. */
  fileChange(commit: string, side: 'before' | 'after', path: string): FileChange | undefined {
    const key = `${commit} ${side} ${path}`;
    if (!this.#files.has(key)) {
      const { files, paths } = this.#packedFiles(commit);
      const file = files.find((each) => each[side]?.path === path);
      this.#files.set(key, file && unpackFile(file, paths));
    }
    return this.#files.get(key);
  }

  touches(commit: string): Touches {
    const frame = this.table.row(commit).touches;
    if (!frame) return NO_TOUCHES;
    let touches = this.#touches.get(frame);
    if (!touches) {
      touches = unpackTouches(this.journal.readJson(frame), this.table);
      this.#touches.set(frame, touches);
    }
    return touches;
  }

  repairs(commit: string): StoredRepair[] {
    const frame = this.table.row(commit).repairs;
    return frame ? this.journal.readJson(frame) : [];
  }

  /** The old state of each file of a commit's change, as a frame; 0 or nothing where there is none. */
  framesBefore(commit: string): number[] {
    const frame = this.table.row(commit).before;
    return frame ? this.journal.readJson(frame) : [];
  }

  /** The state of a file that a commit changed, as it was before. */
  stateBefore(commit: string, path: string): StoredState | null {
    const index = this.#packedFiles(commit).files.findIndex((file) => file.before?.path === path);
    const frame = this.framesBefore(commit)[index];
    return frame ? this.states.load(frame) : null;
  }

  #packedFiles(commit: string): PackedFiles {
    const frame = this.table.row(commit).change;
    const packed = frame
      ? (this.#packed.get(frame) ?? packedFiles(this.journal.readFrame(frame)))
      : { files: [], paths: [] };
    this.#packed.set(frame, packed);
    return packed;
  }
}
