import { LRUCache } from 'lru-cache';
import { fileKind } from '../builds/file-kinds.ts';
import { addTo } from '../collections.ts';
import { isRegularFile } from '../git/modes.ts';
import type { FileDiff, FileVersion, ObjectStore, TreeDiff } from '../git/types.ts';
import { isJavaPath } from '../java/paths.ts';
import { baseName } from '../words.ts';
import type { FilterCaches } from './filter-cache.ts';
import type { Graph } from './graph/graph.ts';
import type { SummaryCache } from './graph/summary-cache.ts';
import type { KeptFile } from './kept-file.ts';
import type { SourceCache } from './source-cache.ts';
import { byPath, WordIndex } from './word-index.ts';

const BINARY =
  /\.(jar|war|zip|gz|tgz|bz2|xz|7z|tar|png|jpe?g|gif|ico|webp|bmp|pdf|ttf|otf|woff2?|eot|so|dll|exe|class|mp[34]|ogg|wav|docx?|xlsx?|pptx?)$/i;
const OTHER_JVM = /\.(kt|groovy|scala)$/;
const CACHED_RESOURCE_BYTES = 8 * 1024 * 1024;

/** Finds files in a tree by name or by a word that they hold. It follows diffs, so a move costs only what differs. */
export class TreeIndex {
  readonly java: WordIndex;
  /** Every other file that a program may read. */
  readonly resources: WordIndex;
  readonly #objects: ObjectStore;
  readonly #files = new Map<string, FileVersion>();
  /** Every path at which a file of that name was ever seen. */
  readonly #paths = new Map<string, string[]>();
  /** The same few resources hold most of the words that are sought. */
  readonly #texts = new LRUCache<string, string>({
    maxSize: CACHED_RESOURCE_BYTES,
    sizeCalculation: ({ length }) => length + 1,
  });
  /** The paths that are not Java's, each between two zeros. One text is searched far faster than many. */
  #listing: string | undefined;
  #summaries: SummaryCache | undefined;
  #tree: string | null = null;

  constructor(objects: ObjectStore, filters?: FilterCaches) {
    this.#objects = objects;
    this.java = new WordIndex(objects, filters?.java);
    this.resources = new WordIndex(objects, filters?.resources);
  }

  async moveTo(tree: string | null): Promise<void> {
    if (tree === this.#tree) return;
    // The present tree may have been pruned since, and then the new one is listed whole.
    const files = tree && this.#tree && (await this.#objects.changedFiles(this.#tree, tree).catch(() => null));
    if (files) this.#apply(files);
    else {
      const all = tree ? await this.#objects.changedFiles(null, tree) : [];
      for (const path of this.#files.keys()) this.#delete(path);
      this.#listing = undefined;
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
  async graph(sources: SourceCache, store?: KeptFile): Promise<Graph> {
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

  /** As `paths`, but without Java files. */
  resourcePaths(text: string): string[] {
    this.#listing ??= `\0${[...this.#files.keys()].filter((path) => !isJavaPath(path)).join('\0')}\0`;
    const listing = this.#listing;
    const found: string[] = [];
    for (let at = listing.indexOf(text, 1); at >= 0 && at < listing.length; ) {
      const end = listing.indexOf('\0', at);
      found.push(listing.slice(listing.lastIndexOf('\0', at) + 1, end));
      at = listing.indexOf(text, end + 1);
    }
    return found.sort();
  }

  /** A resource with one character for each byte, if it was read lately. */
  peekText(blob: string): string | undefined {
    return this.#texts.get(blob);
  }

  async readText(blob: string): Promise<string> {
    const text = this.#texts.get(blob) ?? (await this.#objects.readBlob(blob))?.toString('latin1') ?? '';
    this.#texts.set(blob, text);
    return text;
  }

  #apply(files: readonly FileDiff[]): void {
    for (const { before, after } of files) {
      if (before) this.#delete(before.path);
      const staysListed = before && after && before.path === after.path && before.mode === after.mode;
      if (!staysListed && [before, after].some((each) => each && !isJavaPath(each.path))) this.#listing = undefined;
    }
    for (const { after } of files) {
      if (!after || !isRegularFile(after)) continue;
      const { path, blob } = after;
      this.#files.set(path, { path, blob });
      if (isJavaPath(path)) this.java.add(after);
      else if (!BINARY.test(path) && fileKind(path) !== 'documentation') this.resources.add(after);
      const name = baseName(path);
      if (isLookedUp(name) && !this.#paths.get(name)?.includes(path)) addTo(this.#paths, name, path);
    }
  }

  #delete(path: string): void {
    this.#files.delete(path);
    (isJavaPath(path) ? this.java : this.resources).delete(path);
  }
}

/** Names that every folder may have, such as `pom.xml`, would make long lists that nobody asks for. */
function isLookedUp(name: string): boolean {
  return name === '.gitattributes' || (isJavaPath(name) && !name.endsWith('-info.java'));
}
