import { LRUCache } from 'lru-cache';
import { fileKind } from '../builds/file-kinds.ts';
import { addTo } from '../collections.ts';
import { isLfsPointer } from '../git/lfs.ts';
import { isRegularFile } from '../git/modes.ts';
import type { FileDiff, FileVersion, ObjectStore, TreeDiff } from '../git/types.ts';
import { isJavaPath } from '../java/paths.ts';
import { baseName } from '../words.ts';
import type { Graph } from './graph/graph.ts';
import type { SummaryCache, SummaryStore } from './graph/summary-cache.ts';
import type { SourceCache } from './source-cache.ts';
import { mayHold, type WordFilter, wordFilter, wordHash } from './word-filter.ts';

interface IndexedFile extends FileVersion {
  /** Read on the first search. Null for a file that no program reads, and for a missing one. */
  words: WordFilter | null;
}

interface Search {
  readonly found: readonly FileVersion[];
  readonly missing: readonly string[];
}

const BINARY =
  /\.(jar|war|zip|gz|tgz|bz2|xz|7z|tar|png|jpe?g|gif|ico|webp|bmp|pdf|ttf|otf|woff2?|eot|so|dll|exe|class|mp[34]|ogg|wav|docx?|xlsx?|pptx?)$/i;
const OTHER_JVM = /\.(kt|groovy|scala)$/;
const CACHED_FILTER_BYTES = 8 * 1024 * 1024;
const READ_AT_ONCE = 64;

/** Finds files in a tree by name or by a word that they hold. It follows diffs, so a move costs only what differs. */
export class TreeIndex {
  readonly #objects: ObjectStore;
  readonly #files = new Map<string, IndexedFile>();
  /** Every path at which a file of that name was ever seen. */
  readonly #paths = new Map<string, string[]>();
  readonly #unread = new Set<IndexedFile>();
  /** Work on another branch replaces files, and then brings them back. */
  readonly #filters = new LRUCache<string, WordFilter>({
    maxSize: CACHED_FILTER_BYTES,
    sizeCalculation: (filter) => filter.bits.byteLength + 200,
  });
  #summaries: SummaryCache | undefined;
  /** Of the present tree. One word is often sought in Java and in resources. */
  readonly #searches = new Map<string, Search>();
  #tree: string | null = null;

  constructor(objects: ObjectStore) {
    this.#objects = objects;
  }

  async moveTo(tree: string | null): Promise<void> {
    if (tree === this.#tree) return;
    // The present tree may have been pruned since, and then the new one is listed whole.
    const files = tree && this.#tree && (await this.#objects.changedFiles(this.#tree, tree).catch(() => null));
    if (files) this.#apply(files);
    else {
      const all = tree ? await this.#objects.changedFiles(null, tree) : [];
      this.#files.clear();
      this.#unread.clear();
      this.#apply(all);
    }
    this.#tree = tree;
  }

  /** Does nothing unless the diff starts at the present tree. */
  follow({ before, after, files }: TreeDiff): void {
    if (before !== this.#tree) return;
    this.#apply(files);
    this.#tree = after;
  }

  /** In the order of their paths. */
  named(fileName: string): FileVersion[] {
    const files: FileVersion[] = [];
    for (const path of this.#paths.get(fileName) ?? []) if (this.#files.has(path)) files.push(this.#files.get(path)!);
    return files.sort(byPath);
  }

  at(path: string): FileVersion | null {
    return this.#files.get(path) ?? null;
  }

  /** Of every file in a language of the JVM. It holds until the next call. */
  async graph(sources: SourceCache, store?: SummaryStore): Promise<Graph> {
    const { SummaryCache } = await import('./graph/summary-cache.ts');
    this.#summaries ??= new SummaryCache(this.#objects);
    const files = [...this.#files.values()].filter(({ path }) => isJavaPath(path) || OTHER_JVM.test(path)).sort(byPath);
    return this.#summaries.graphOf(files, sources, store);
  }

  paths(text: string): string[] {
    const found: string[] = [];
    for (const path of this.#files.keys()) if (path.includes(text)) found.push(path);
    return found.sort();
  }

  /** The files that may hold the word, and the paths of Java files that could not be searched. */
  async search(word: string): Promise<Search> {
    const known = this.#searches.get(word);
    if (known) return known;
    const unread = [...this.#unread];
    for (let at = 0; at < unread.length; at += READ_AT_ONCE) {
      await Promise.all(unread.slice(at, at + READ_AT_ONCE).map((file) => this.#readWords(file)));
    }
    const hash = wordHash(word);
    const found: FileVersion[] = [];
    const missing: string[] = [];
    for (const file of this.#files.values()) {
      if (!file.words) {
        if (isJavaPath(file.path)) missing.push(file.path);
      } else if (mayHold(file.words, hash)) found.push(file);
    }
    this.#searches.set(word, { found: found.sort(byPath), missing: missing.sort() });
    return this.#searches.get(word)!;
  }

  #apply(files: readonly FileDiff[]): void {
    this.#searches.clear();
    for (const { before } of files) {
      if (!before) continue;
      this.#unread.delete(this.#files.get(before.path)!);
      this.#files.delete(before.path);
    }
    for (const { after } of files) {
      if (!after || !isRegularFile(after)) continue;
      const { path, blob } = after;
      const file = { path, blob, words: null };
      this.#files.set(path, file);
      this.#unread.add(file);
      const name = baseName(path);
      if (isLookedUp(name) && !this.#paths.get(name)?.includes(path)) addTo(this.#paths, name, path);
    }
  }

  async #readWords(file: IndexedFile): Promise<void> {
    const { path, blob } = file;
    const isSource = isJavaPath(path);
    if (isSource || (!BINARY.test(path) && fileKind(path) !== 'documentation')) {
      file.words = this.#filters.get(blob) ?? null;
      const content = file.words ? null : await this.#objects.readBlob(blob);
      if (content && !isLfsPointer(content)) file.words = wordFilter(content, isSource);
      if (file.words) this.#filters.set(blob, file.words);
    }
    this.#unread.delete(file);
  }
}

/** Names that every folder may have, such as `pom.xml`, would make long lists that nobody asks for. */
function isLookedUp(name: string): boolean {
  return name === '.gitattributes' || (isJavaPath(name) && !name.endsWith('-info.java'));
}

function byPath(a: FileVersion, b: FileVersion): number {
  return a.path < b.path ? -1 : 1;
}
