import type { Analyser } from '../changes/analyser.ts';
import type { Category } from '../changes/categories.ts';
import type { Aspect, Change, ElementChange, FileKind, Place } from '../changes/types.ts';
import type { Repository } from '../git/repository.ts';
import type { Commit } from '../git/types.ts';

/*
 * An identity is a 52-bit number that a file, class, method or field keeps through renames, moves and merges. It
 * depends only on a commit's ancestors, so it is the same in every clone and after every rebuild. Branches agree on
 * it, even when each added the element for itself.
 */

export interface IndexedCommit extends Omit<Commit, 'tree'> {
  /** Its place in `History.commits`, after its parents. It depends on the order of indexing, so never store it. */
  number: number;
  /** The number of first parents between it and a root. */
  depth: number;
  /** The author's address in lower case, through the `.mailmap` of this commit's tree. */
  authorId: string;
  bot: boolean;
  /** As in its `Change`. A merge is never pure, and has no lines or files. */
  pure: boolean;
  /** Changed files of every kind. */
  files: number;
  /** Lines of production Java that need review. */
  reviewAdded: number;
  reviewDeleted: number;
  /** The commit that its message says it reverts, if that is an ancestor. */
  reverts: string | null;
  /** Equal for commits that add and delete the same Java text, as cherry-picks do. Null without such text. */
  patchId: string | null;
  /** The analysis lacked a blob. */
  incomplete: boolean;
}

/** Some commits and all their ancestors. */
export interface Ancestry {
  /** Parents first, in an order that depends on the graph alone. A first parent's ancestry is a prefix of it. */
  commits: readonly IndexedCommit[];
  has(id: string): boolean;
}

/** A line, with the path and number that it had in a commit. */
export interface LineOrigin extends Place {
  commit: string;
}

/** One version of a Java file. Lines count from 1. */
export interface FileLineage {
  id: number;
  /** The identity of a class, method or field of this version, by its key. */
  elementId(key: string): number;
  /**
   * Where the line was last written or really edited. It looks through discounted and cosmetic changes, impure moves
   * that keep the text, reverts, and the commits of `.git-blame-ignore-revs`. It can be a merge that wrote the line.
   */
  origin(line: number): LineOrigin;
  /** Where its text or place last changed in any way, as plain `git blame` says. */
  blame(line: number): LineOrigin;
}

/** The Java files of one commit. Each is loaded when it is first asked for. */
export interface Snapshot {
  file(path: string): FileLineage | null;
  /** The path of every Java file, by identity. */
  paths(): Map<number, string>;
}

/** A changed Java file. */
export interface FileTouch {
  id: number;
  /** The new path, or the old one of a deleted file. */
  path: string;
  kind: FileKind;
  status: 'added' | 'deleted' | 'renamed' | 'modified';
  /** Git's counts. */
  added: number;
  deleted: number;
  reviewAdded: number;
  reviewDeleted: number;
}

/** An `ElementChange` in brief. Counts are of lines that need review; a class's leave out those of its members. */
export interface ElementTouch {
  id: number;
  kind: ElementChange['kind'];
  status: 'added' | 'deleted' | 'modified';
  file: FileTouch;
  /** The class that declares a method or field; 0 for a class. */
  owner: number;
  /** The method that a new method was extracted or copied from; else 0. */
  source: number;
  aspects: readonly Aspect[];
  behaviour: boolean;
  reviewAdded: number;
  reviewDeleted: number;
  conditions: number;
  elseAdded: number;
  elseDeleted: number;
}

/** What a change touched. `elements` is parallel to `Change.elements`. */
export interface Touches {
  files: FileTouch[];
  elements: ElementTouch[];
}

/** A change, tied to the history before it. */
export interface ChangeRecord {
  change: Change;
  touches: Touches;
  /** Parallel to `change.files`; 0 for a file that is not Java. */
  fileIds: number[];
  /** The old version of `change.files[index]`, with the origin of every line: deleted, edited or nearby. */
  before(index: number): FileLineage | null;
}

/** The part of a change to an existing production file that can alter behaviour. */
export interface StoredRepair {
  /** Into `Change.files`. */
  index: number;
  /** Into `Touches.files`. */
  touch: number;
  /** The `logicLines` of the old version, in base 64. */
  oldLogic: string;
  deleted: number[];
  added: number[];
  /** What it really adds and removes, as hashed pairs of neighbouring tokens, which survive a change of layout. */
  phrases: { added: number[]; removed: number[] };
}

/** One change in the life of a line. */
export interface LineEvent extends LineOrigin {
  category: Category;
}

/** One change in the life of a class, method or field. */
export interface ElementEvent {
  commit: IndexedCommit;
  file: FileTouch;
  /** Null when its file moved and nothing else happened to it. */
  touch: ElementTouch | null;
}

/** What the clone lacks. While it lacks anything, results are provisional. */
export interface Missing {
  shallow: boolean;
  blobs: number;
}

/**
 * Data that other layers derive from the index. It is dropped whenever the index is rebuilt, as when a missing blob
 * arrives or a shallow clone is deepened, so results may be kept even while they are provisional.
 */
export interface DerivedStore {
  /** Names are letters, digits, dots and dashes, and carry the caller's version. Null if absent or damaged. */
  read(name: string): Buffer | null;
  /** Atomic. Of two processes, the last to write wins. */
  write(name: string, data: Uint8Array | string): void;
}

export interface IndexProgress {
  done: number;
  total: number;
}

export interface IndexOptions {
  /** Threads that analyse commits; 1 means this thread. By default, it depends on the cores and the work. */
  workers?: number;
  onProgress?: (progress: IndexProgress) => void;
  /** Lent for a few new commits, such as a pull request's, since it has the tree and its files at hand. */
  analyser?: Analyser;
  /** Stops after saving what is done. */
  signal?: AbortSignal;
}

export interface HistoryOptions extends Omit<IndexOptions, 'signal'> {
  /** Holds the indexes of any number of repositories. */
  cache: string;
}

/** A repository's indexed history. Commits are full ids, and must have been passed to `index` or precede one that was. */
export interface History {
  readonly repository: Repository;
  /** Everything indexed, other branches and abandoned commits included: answer questions through `ancestry`. */
  readonly commits: readonly IndexedCommit[];
  readonly derived: DerivedStore;
  /** Changes when the index is rebuilt. Forget what you remember of another epoch. */
  readonly epoch: string;
  /** Extends the index to the tips, and returns the number of commits added. Cheap when there are none. */
  index(tips: readonly string[], options?: IndexOptions): Promise<number>;
  /** How many commits `index` would add. */
  unindexed(tips: readonly string[]): Promise<number>;
  missing(): Missing;
  has(id: string): boolean;
  commit(id: string): IndexedCommit;
  ancestry(...tips: string[]): Ancestry;
  /** True also when both are the same commit. */
  isAncestor(ancestor: string, commit: string): boolean;
  /** Cheap enough to call for every commit. Results are shared, and must not be changed. */
  touches(commit: string): Touches;
  repairs(commit: string): StoredRepair[];
  /** Against the commit's parent. A merge's record is empty. */
  record(commit: string): Promise<ChangeRecord>;
  /** The record of a change from an indexed commit (null: from nothing) to any commit or tree. Nothing is stored. */
  overlay(before: string | null, after: string, analysed?: Change): Promise<ChangeRecord>;
  at(commit: string): Promise<Snapshot>;
  /** From a line's `blame` or `origin` back through each move, refactoring and edit to its birth, newest first. */
  lineHistory(start: LineOrigin): Generator<LineEvent>;
  /** The changes that led to an element of a commit's file, newest first. Those that a merge discarded are left out. */
  elementHistory(id: number, commit: string, path: string): ElementEvent[];
  /** The commits, merges apart, that led to a commit's Java file, newest first and through renames. */
  fileHistory(commit: string, path: string): Generator<string>;
  /** Stops any indexing, which saves what it has done and then throws. Leaves the repository open. */
  close(): Promise<void>;
}
