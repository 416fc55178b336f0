import { LRUCache } from 'lru-cache';
import { isLfsPointer } from '../git/lfs.ts';
import type { BlobStore, FileVersion } from '../git/types.ts';
import { isJavaPath } from '../java/paths.ts';
import { Pending } from '../java/pending.ts';
import { FilterCache } from './filter-cache.ts';
import { mayHold, type WordFilter, wordFilter, wordHash } from './word-filter.ts';

interface Entry extends FileVersion {
  /** Null until it is read, and once the file is gone. */
  words: WordFilter | null;
}

interface Search {
  found: readonly Entry[];
  /** How many of the entries it has looked at. */
  seen: number;
}

const CACHED_SEARCHES = 4096;
const READ_AT_ONCE = 64;

/** Finds the files that may hold a word. A word that was sought before is only looked for in the files added since. */
export class WordIndex {
  /** The paths of the files that could not be read. */
  readonly missing = new Set<string>();
  readonly #objects: BlobStore;
  readonly #present = new Map<string, Entry>();
  readonly #unread = new Set<Entry>();
  /** In the order in which they were read. */
  #entries: Entry[] = [];
  readonly #filters: FilterCache;
  readonly #searches = new LRUCache<string, Search>({ max: CACHED_SEARCHES });
  #reading: Promise<void> | null = null;

  constructor(objects: BlobStore, filters = new FilterCache()) {
    this.#filters = filters;
    this.#objects = objects;
  }

  add({ path, blob }: FileVersion): void {
    const entry = { path, blob, words: null };
    this.#present.set(path, entry);
    this.#unread.add(entry);
  }

  delete(path: string): void {
    const entry = this.#present.get(path);
    if (!entry) return;
    entry.words = null;
    this.#present.delete(path);
    this.#unread.delete(entry);
    this.missing.delete(path);
  }

  /** In the order of their paths. Throws `Pending` until every file has been read. */
  search(word: string): readonly FileVersion[] {
    if (this.#unread.size > 0) {
      this.#reading ??= this.#readAll().finally(() => {
        this.#reading = null;
      });
      throw new Pending(this.#reading);
    }
    const earlier = this.#searches.get(word);
    const found = earlier?.found.filter(({ words }) => words) ?? [];
    const kept = found.length;
    const hash = wordHash(word);
    const entries = this.#entries;
    for (let at = earlier?.seen ?? 0; at < entries.length; at++) {
      const { words } = entries[at]!;
      if (words && mayHold(words, hash)) found.push(entries[at]!);
    }
    if (found.length > kept) found.sort(byPath);
    this.#searches.set(word, { found, seen: entries.length });
    return found;
  }

  async #readAll(): Promise<void> {
    if (this.#entries.length > 2 * this.#present.size + CACHED_SEARCHES) {
      this.#entries = this.#entries.filter(({ words }) => words);
      this.#searches.clear();
    }
    const unknown: Entry[] = [];
    for (const entry of this.#unread) {
      const words = this.#filters.get(entry.blob);
      if (words) this.#take(entry, words);
      else unknown.push(entry);
    }
    for (let at = 0; at < unknown.length; at += READ_AT_ONCE)
      await Promise.all(unknown.slice(at, at + READ_AT_ONCE).map((entry) => this.#read(entry)));
    this.#filters.keep(this.#present);
  }

  async #read(entry: Entry): Promise<void> {
    const content = await this.#objects.readBlob(entry.blob);
    const words = content && !isLfsPointer(content) ? wordFilter(content, isJavaPath(entry.path)) : null;
    if (words) this.#filters.add(entry.blob, words);
    this.#take(entry, words);
  }

  #take(entry: Entry, words: WordFilter | null): void {
    if (!this.#unread.delete(entry)) return;
    entry.words = words;
    if (words) this.#entries.push(entry);
    else this.missing.add(entry.path);
  }
}

export function byPath(a: FileVersion, b: FileVersion): number {
  return a.path < b.path ? -1 : 1;
}
