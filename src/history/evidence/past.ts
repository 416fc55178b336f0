import { saysFix } from '../bugs/message.ts';
import type { FileTouch, History, IndexedCommit } from '../types.ts';

/** What is not needed of every commit is worked out when it is first asked for, since a check asks about few. */
export class PastCommit {
  readonly commit: IndexedCommit;
  readonly #files: readonly FileTouch[];
  #fix: boolean | undefined;
  #subsystems: string[] | undefined;

  constructor(commit: IndexedCommit, files: readonly FileTouch[]) {
    this.commit = commit;
    this.#files = files;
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

interface Entry {
  id: string;
  /** The lists that it was appended to. */
  lists: unknown[][];
}

/**
 * Holds exactly the ancestors of one commit, and moves to another by undoing and redoing only the difference. So a
 * walk through history costs each commit once, and nothing that is not an ancestor can reach a feature.
 */
export class PastCursor implements Past {
  readonly commits: PastCommit[] = [];
  readonly #history: History;
  readonly #stack: Entry[] = [];
  readonly #held = new Set<string>();
  /** For the present commit and its chain of first parents, the height of the stack that holds just its ancestry. */
  readonly #heights = new Map<string, number>();
  readonly #files = new Map<number, PastEdit[]>();
  readonly #methods = new Map<number, PastEdit[]>();
  readonly #authors = new Map<string, PastCommit[]>();

  constructor(history: History) {
    this.#history = history;
  }

  /** The result holds until the next move, so use it before any `await`. */
  moveTo(tip: string | null): Past {
    const chain: string[] = [];
    let at = tip ?? undefined;
    for (; at && !this.#heights.has(at); at = this.#history.commit(at).parents[0]) chain.push(at);
    const height = at ? this.#heights.get(at)! : 0;
    while (this.#stack.length > height) this.#pop();
    for (const id of chain.reverse()) {
      this.#pushWithAncestors(id);
      this.#heights.set(id, this.#stack.length);
    }
    return this;
  }

  ofFile(id: number): readonly PastEdit[] {
    return this.#files.get(id) ?? [];
  }

  ofMethod(id: number): readonly PastEdit[] {
    return this.#methods.get(id) ?? [];
  }

  ofAuthor(id: string): readonly PastCommit[] {
    return this.#authors.get(id) ?? [];
  }

  #pushWithAncestors(id: string): void {
    const pending = [this.#history.commit(id)];
    for (let commit = pending.at(-1); commit; commit = pending.at(-1)) {
      const parent = commit.parents.find((each) => !this.#held.has(each));
      if (parent) pending.push(this.#history.commit(parent));
      else this.#push(pending.pop()!);
    }
  }

  #push(commit: IndexedCommit): void {
    const lists: Entry['lists'] = [];
    this.#stack.push({ id: commit.id, lists });
    this.#held.add(commit.id);
    if (commit.parents.length > 1) return;

    const { files, elements } = this.#history.touches(commit.id);
    const by = new PastCommit(commit, files);
    this.commits.push(by);
    lists.push(this.commits, append(this.#authors, commit.authorId, by));
    for (const { id, reviewAdded, reviewDeleted } of files) {
      lists.push(append(this.#files, id, { commit, by, lines: reviewAdded + reviewDeleted }));
    }
    for (const { id, kind, file, behaviour, status, reviewAdded, reviewDeleted } of elements) {
      if (kind !== 'method' || file.kind !== 'production' || !(behaviour || status === 'added')) continue;
      lists.push(append(this.#methods, id, { commit, by, lines: reviewAdded + reviewDeleted }));
    }
  }

  #pop(): void {
    const { id, lists } = this.#stack.pop()!;
    this.#held.delete(id);
    this.#heights.delete(id);
    for (const list of lists) list.pop();
  }
}

function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): Item[] {
  const list = lists.get(key) ?? [];
  if (list.push(item) === 1) lists.set(key, list);
  return list;
}

export function changesBehaviour({ reviewAdded, reviewDeleted }: IndexedCommit | FileTouch): boolean {
  return reviewAdded + reviewDeleted > 0;
}

/** Kamei's subsystem: the top-level directory. */
export function subsystemOf(path: string): string {
  return path.slice(0, path.indexOf('/') + 1);
}
