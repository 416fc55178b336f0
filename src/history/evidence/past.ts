import { addTo, cached } from '../../collections.ts';
import { saysFix } from '../bugs/message.ts';
import type { FileTouch, History, IndexedCommit } from '../types.ts';
import { EditLog, type LoggedEdit } from './edit-log.ts';

/** What is not needed of every commit is worked out when it is first asked for, since a check asks about few. */
export class PastCommit {
  readonly commit: IndexedCommit;
  readonly #history: History;
  #fix: boolean | undefined;
  #subsystems: string[] | undefined;

  constructor(commit: IndexedCommit, history: History) {
    this.commit = commit;
    this.#history = history;
  }

  /** It changed production behaviour, and its message says that it fixes a bug. */
  get fix(): boolean {
    this.#fix ??= changesBehaviour(this.commit) && saysFix(this.commit.message);
    return this.#fix;
  }

  /** It changed a Java test. */
  get tested(): boolean {
    return this.#files.some(({ kind }) => kind === 'test');
  }

  /** Top-level directories of its Java files. */
  get subsystems(): string[] {
    this.#subsystems ??= [...new Set(this.#files.map(({ path }) => subsystemOf(path)))];
    return this.#subsystems;
  }

  get #files(): readonly FileTouch[] {
    return this.#history.touches(this.commit.id).files;
  }
}

export interface PastEdit {
  commit: IndexedCommit;
  by: PastCommit;
  /** Lines of the file or method that needed review. 0 for a refactoring. */
  lines: number;
}

/** The non-merge ancestors of a change, looked up by what they touched. Every list has parents first. */
export interface Past {
  commits: readonly PastCommit[];
  ofFile(id: number): readonly PastEdit[];
  /** Of production methods: their births and their changes of behaviour. */
  ofMethod(id: number): readonly PastEdit[];
  ofAuthor(id: string): readonly PastCommit[];
}

const ABSENT = -1;
const MERGE = -2;

/**
 * Holds exactly the ancestors of one commit, and moves to another by undoing and redoing only the difference. So a
 * walk through history costs each commit once, and nothing that is not an ancestor can reach a feature.
 */
export class PastCursor implements Past {
  readonly commits: PastCommit[] = [];
  readonly #history: History;
  readonly #stack: IndexedCommit[] = [];
  /** By number: a commit's place in `commits`, `MERGE`, or `ABSENT`. */
  readonly #places: number[] = [];
  /** By number, for the present commit and its chain of first parents, the height of the stack that holds just its ancestry. */
  readonly #heights = new Map<number, number>();
  readonly #authors = new Map<string, PastCommit[]>();
  readonly #log: EditLog;
  #tip: string | null = null;
  ofFile = this.#lookUp('ofFile');
  ofMethod = this.#lookUp('ofMethod');

  constructor(history: History) {
    this.#history = history;
    this.#log = new EditLog(history);
  }

  /** The result holds until the next move, so use it before any `await`. */
  moveTo(tip: string | null): Past {
    if (tip === this.#tip) return this;
    const history = this.#history;
    const chain: IndexedCommit[] = [];
    let at = tip === null ? undefined : history.commit(tip);
    for (; at && !this.#heights.has(at.number); at = at.parents[0] ? history.commit(at.parents[0]) : undefined)
      chain.push(at);
    this.#log.catchUp();
    while (this.#places.length < history.commits.length) this.#places.push(ABSENT);
    const height = at ? this.#heights.get(at.number)! : 0;
    while (this.#stack.length > height) this.#pop();
    for (const commit of chain.reverse()) {
      if (commit.parents.length > 1) this.#pushWithAncestors(commit);
      else this.#push(commit);
      this.#heights.set(commit.number, this.#stack.length);
    }
    this.#tip = tip;
    this.ofFile = this.#lookUp('ofFile');
    this.ofMethod = this.#lookUp('ofMethod');
    return this;
  }

  ofAuthor(id: string): readonly PastCommit[] {
    return this.#authors.get(id) ?? [];
  }

  /** Its answers hold until the next move. */
  #lookUp(kind: 'ofFile' | 'ofMethod'): (id: number) => readonly PastEdit[] {
    const placeOf = ({ number }: LoggedEdit): number => this.#places[number]!;
    return cached((id) =>
      this.#log[kind](id)
        .filter((edit) => placeOf(edit) >= 0)
        .sort((a, b) => placeOf(a) - placeOf(b))
        .map((edit) => {
          const by = this.commits[placeOf(edit)]!;
          return { commit: by.commit, by, lines: edit.lines };
        }),
    );
  }

  #pushWithAncestors(merge: IndexedCommit): void {
    const pending = [merge];
    for (let commit = pending.at(-1); commit; commit = pending.at(-1)) {
      const parent = commit.parents
        .map((id) => this.#history.commit(id))
        .find(({ number }) => this.#places[number] === ABSENT);
      if (parent) pending.push(parent);
      else this.#push(pending.pop()!);
    }
  }

  #push(commit: IndexedCommit): void {
    this.#stack.push(commit);
    this.#places[commit.number] = commit.parents.length > 1 ? MERGE : this.commits.length;
    if (commit.parents.length > 1) return;
    const by = new PastCommit(commit, this.#history);
    this.commits.push(by);
    addTo(this.#authors, commit.authorId, by);
  }

  #pop(): void {
    const commit = this.#stack.pop()!;
    this.#places[commit.number] = ABSENT;
    this.#heights.delete(commit.number);
    if (commit.parents.length > 1) return;
    this.commits.pop();
    this.#authors.get(commit.authorId)!.pop();
  }
}

export function changesBehaviour({ reviewAdded, reviewDeleted }: IndexedCommit | FileTouch): boolean {
  return reviewAdded + reviewDeleted > 0;
}

/** Kamei's subsystem: the top-level directory. */
export function subsystemOf(path: string): string {
  return path.slice(0, path.indexOf('/') + 1);
}
