import { LRUCache } from 'lru-cache';
import { isLfsPointer } from '../git/lfs.ts';
import type { BlobStore, FileVersion } from '../git/types.ts';
import { dropBodies } from '../java/body.ts';
import { LARGEST_SOURCE_BYTES, readSourceFile, type SourceFile } from '../java/source-file.ts';
import { dropHolders } from './names.ts';

/** Bytes of source. With its members and their tokens, a cached file takes several times its size. */
const CACHED_BYTES = 20 * 1024 * 1024;
/** Of those, the files whose statements and syntax trees are kept too, at many times that size. */
const PARSED_BYTES = 4 * 1024 * 1024;

export type Unreadable = 'missing' | 'too-large';

/** Keeps the latest version read at each path: the next change to a file starts from it, and shares most of it. */
export class SourceCache {
  readonly #objects: BlobStore;
  readonly #latest = new LRUCache<string, { blob: string; file: SourceFile }>({
    maxSize: CACHED_BYTES,
    sizeCalculation: ({ file }) => file.source.length + 1,
  });
  readonly #parsed = new LRUCache<string, SourceFile>({
    maxSize: PARSED_BYTES,
    sizeCalculation: ({ source }) => Math.min(source.length + 1, PARSED_BYTES),
    dispose: (file, _, reason) => {
      // A file's next version shares most of its members.
      if (reason !== 'evict') return;
      dropBodies(file);
      dropHolders(file);
    },
  });

  constructor(objects: BlobStore) {
    this.#objects = objects;
  }

  peek({ path, blob }: FileVersion): SourceFile | undefined {
    const latest = this.#latest.get(path);
    return latest?.blob === blob ? latest.file : undefined;
  }

  /** Takes back the files that an analysis used. Those used longest ago lose what was worked out about them. */
  release(files: Iterable<SourceFile | null>): void {
    for (const file of files) if (file) this.#parsed.set(file.path, file);
  }

  /** `earlier` is a version of the same file, perhaps at another path. */
  async read(version: FileVersion, earlier?: SourceFile): Promise<SourceFile | Unreadable> {
    const cached = this.peek(version);
    if (cached) return cached;
    const file = await this.#load(version, earlier);
    if (typeof file !== 'string') this.#latest.set(version.path, { blob: version.blob, file });
    return file;
  }

  /** For a pass over a whole tree, which would fill the cache with files that nobody asks for again. */
  async readOnce(version: FileVersion): Promise<SourceFile | Unreadable> {
    return this.peek(version) ?? this.#load(version);
  }

  async #load({ path, blob }: FileVersion, earlier?: SourceFile): Promise<SourceFile | Unreadable> {
    const source = await this.#objects.readBlob(blob);
    if (!source || isLfsPointer(source)) return 'missing';
    if (source.length > LARGEST_SOURCE_BYTES) return 'too-large';
    return readSourceFile(path, source, earlier ?? this.#latest.get(path)?.file);
  }
}
