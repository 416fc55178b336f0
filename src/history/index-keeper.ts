import type { Repository } from '../git/repository.ts';
import { extendIndex, unindexedCommits } from './extend.ts';
import type { SettingsFiles } from './settings-files.ts';
import { WriteConflict } from './store/append-file.ts';
import { explainCacheFailure, indexDirectory, lockIndex, removeUnusedVersions } from './store/directory.ts';
import { IndexStore } from './store/index-store.ts';
import { Journal } from './store/journal.ts';
import type { IndexOptions } from './types.ts';

/** Keeps one repository's index sound and up to date, among other processes that do the same. */
export class IndexKeeper {
  readonly #repository: Repository;
  readonly #settings: SettingsFiles;
  readonly #directory: string;
  /** Replaced builds stay open, because records that were handed out still read from them. */
  readonly #stores: IndexStore[] = [];
  /** Whether the newest store is known to agree with the disk. */
  #sound = false;
  #writing = false;
  readonly #closing = new AbortController();
  #queue: Promise<unknown> = Promise.resolve();

  constructor(repository: Repository, settings: SettingsFiles, cache: string) {
    this.#repository = repository;
    this.#settings = settings;
    this.#directory = indexDirectory(repository, cache);
  }

  get store(): IndexStore {
    return this.#stores.at(-1)!;
  }

  /** Reads what others have added, and starts afresh if the index is absent, damaged or stale. */
  async refresh(signal: AbortSignal = this.#closing.signal): Promise<void> {
    if (this.#writing) return;
    await this.#inTurn(async () => (await this.#reload()) || this.#locked(signal, async () => {}));
  }

  async extend(tips: readonly string[], options: IndexOptions): Promise<number> {
    const signal = AbortSignal.any([this.#closing.signal, ...(options.signal ? [options.signal] : [])]);
    await this.refresh(signal);
    if (tips.every((tip) => this.store.table.find(tip))) return 0;
    for (;;) {
      try {
        return await this.#inTurn(() => this.#locked(signal, () => this.#write(tips, { ...options, signal })));
      } catch (error) {
        if (!(error instanceof WriteConflict)) throw error;
      }
    }
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.#queue;
    for (const store of this.#stores.splice(0)) store.journal.close();
  }

  #inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
    const result = this.#queue
      .then(() => this.#closing.signal.throwIfAborted())
      .then(task)
      .catch((error) => {
        throw explainCacheFailure(this.#directory, error);
      });
    this.#queue = result.catch(() => {});
    return result;
  }

  async #locked<Result>(signal: AbortSignal, task: () => Promise<Result>): Promise<Result> {
    const unlock = await lockIndex(this.#directory, signal);
    try {
      if (!(await this.#reload())) {
        this.#stores.push(new IndexStore(Journal.create(this.#directory)));
        this.#sound = true;
        removeUnusedVersions(this.#directory);
      }
      return await task();
    } finally {
      await unlock();
    }
  }

  async #write(tips: readonly string[], options: IndexOptions): Promise<number> {
    const commits = await unindexedCommits(this.#repository, this.store, tips);
    if (commits.length === 0) return 0;
    this.#writing = true;
    this.#sound = false;
    try {
      await extendIndex(this.#repository, this.store, this.#settings, commits, options);
      this.#sound = true;
      return commits.length;
    } finally {
      this.#writing = false;
    }
  }

  /** False if the index must be built afresh. */
  async #reload(): Promise<boolean> {
    if (this.#sound && this.store.catchUp()) return !(await this.#isStale(this.store));
    this.#sound = false;
    const journal = Journal.open(this.#directory);
    if (!journal) return false;
    const store = new IndexStore(journal);
    this.#sound = store.catchUp() && !(await this.#isStale(store));
    if (this.#sound) this.#stores.push(store);
    else journal.close();
    return this.#sound;
  }

  /** What was indexed without a blob or a parent stands only until the clone gains it. */
  async #isStale({ table }: IndexStore): Promise<boolean> {
    if (table.boundaries.size > 0) {
      const shallow = await this.#repository.shallowCommits();
      if ([...table.boundaries].some((commit) => !shallow.has(commit))) return true;
    }
    const arrived = await Promise.all([...table.missing].map((id) => this.#repository.hasObject(id)));
    return arrived.includes(true);
  }
}
