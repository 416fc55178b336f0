import { LRUCache } from 'lru-cache';
import type { FileVersion, ObjectStore } from '../../git/types.ts';
import { fileKind } from '../file-kinds.ts';
import { mayHold, type WordFilter, wordFilter, wordHash } from './word-filter.ts';

interface Folder {
  id: string;
  /** Java files, and any others that the program may read. */
  files: IndexedFile[];
  folders: Map<string, Folder>;
  /** Every tree in it could be read. */
  complete: boolean;
}

interface IndexedFile extends FileVersion {
  /** Read on the first search. Null if the blob is missing. */
  words?: WordFilter | null;
}

const BINARY =
  /\.(jar|war|zip|gz|tgz|bz2|xz|7z|tar|png|jpe?g|gif|ico|webp|bmp|pdf|ttf|otf|woff2?|eot|so|dll|exe|class|mp[34]|ogg|wav|docx?|xlsx?|pptx?)$/i;
const CACHED_FILTER_BYTES = 32 * 1024 * 1024;
const READ_AT_ONCE = 64;

/**
 * Finds files in a tree by name or by a word that they hold. It keeps the latest tree, so that the next one costs only
 * the folders and files that differ.
 */
export class TreeIndex {
  readonly #objects: ObjectStore;
  /** Every path at which a Java file of that name was ever seen. A look-up checks them against the present tree. */
  readonly #paths = new Map<string, Set<string>>();
  readonly #filters = new LRUCache<string, WordFilter>({
    maxSize: CACHED_FILTER_BYTES,
    sizeCalculation: (filter) => filter.byteLength + 200,
  });
  #root: Folder | undefined;

  constructor(objects: ObjectStore) {
    this.#objects = objects;
  }

  isAt(tree: string): boolean {
    return this.#root?.id === tree;
  }

  get complete(): boolean {
    return this.#root?.complete ?? false;
  }

  async moveTo(tree: string): Promise<void> {
    this.#root = await this.#read(tree, '', this.#root);
  }

  named(fileName: string): FileVersion[] {
    return [...(this.#paths.get(fileName) ?? [])].sort().flatMap((path) => {
      const parts = path.split('/').slice(0, -1);
      const folder = parts.reduce((parent, name) => parent?.folders.get(name), this.#root);
      return folder?.files.find((file) => file.path === path) ?? [];
    });
  }

  /** The files that may hold the word, and the paths of Java files that could not be searched. */
  async search(word: string): Promise<{ found: FileVersion[]; missing: string[] }> {
    const files: IndexedFile[] = [];
    const folders = this.#root ? [this.#root] : [];
    for (const folder of folders) {
      for (const file of folder.files) files.push(file);
      for (const inner of folder.folders.values()) folders.push(inner);
    }
    const unread = files.filter((file) => file.words === undefined);
    for (let at = 0; at < unread.length; at += READ_AT_ONCE) {
      await Promise.all(unread.slice(at, at + READ_AT_ONCE).map((file) => this.#readWords(file)));
    }
    const hash = wordHash(word);
    return {
      found: files.filter(({ words }) => words && mayHold(words, hash)),
      missing: files.filter(({ words, path }) => !words && path.endsWith('.java')).map(({ path }) => path),
    };
  }

  async #readWords(file: IndexedFile): Promise<void> {
    file.words = this.#filters.get(file.blob);
    if (file.words) return;
    const content = await this.#objects.readBlob(file.blob);
    file.words = content && wordFilter(content, file.path.endsWith('.java'));
    if (file.words) this.#filters.set(file.blob, file.words);
  }

  async #read(id: string, prefix: string, earlier: Folder | undefined): Promise<Folder> {
    const entries = await this.#objects.readTree(id);
    const folder: Folder = { id, files: [], folders: new Map(), complete: entries !== null };
    const known = new Map(earlier?.files.map((file) => [file.path.slice(prefix.length), file]));
    const reading: Promise<unknown>[] = [];
    for (const { name, id: entryId, kind } of entries ?? []) {
      if (kind === 'tree') {
        const inner = earlier?.folders.get(name);
        // Set now, so that the order of folders never depends on which read ends first.
        folder.folders.set(name, inner!);
        if (inner?.id === entryId && inner.complete) continue;
        reading.push(
          this.#read(entryId, `${prefix}${name}/`, inner).then((read) => {
            folder.folders.set(name, read);
            folder.complete &&= read.complete;
          }),
        );
      } else if (known.get(name)?.blob === entryId) folder.files.push(known.get(name)!);
      else if (this.#admit(name, prefix + name))
        folder.files.push({ path: prefix + name, blob: entryId, words: undefined });
    }
    await Promise.all(reading);
    return folder;
  }

  #admit(name: string, path: string): boolean {
    if (!name.endsWith('.java')) return !BINARY.test(name) && fileKind(path) !== 'documentation';
    this.#paths.set(name, (this.#paths.get(name) ?? new Set<string>()).add(path));
    return true;
  }
}
