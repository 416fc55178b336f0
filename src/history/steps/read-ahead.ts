import { LRUCache } from 'lru-cache';
import type { ObjectStore, TreeEntry } from '../../git/types.ts';

const CACHED_BLOBS = 400;

/** Keeps recent blobs, so that they can be asked for before they are needed, and notes the objects that are missing. */
export class ReadAheadStore implements ObjectStore {
  readonly #objects: ObjectStore;
  readonly #blobs = new LRUCache<string, Promise<Buffer | null>>({ max: CACHED_BLOBS });
  readonly #missing = new Set<string>();

  constructor(objects: ObjectStore) {
    this.#objects = objects;
  }

  prefetch(id: string): Promise<Buffer | null> {
    let blob = this.#blobs.get(id);
    if (!blob) {
      blob = this.#objects.readBlob(id);
      this.#blobs.set(id, blob);
    }
    return blob;
  }

  async readBlob(id: string): Promise<Buffer | null> {
    return (await this.prefetch(id)) ?? this.noteMissing(id);
  }

  async readTree(id: string): Promise<readonly TreeEntry[] | null> {
    return (await this.#objects.readTree(id)) ?? this.noteMissing(id);
  }

  noteMissing(id: string): null {
    this.#missing.add(id);
    return null;
  }

  /** The objects found missing since the last call. */
  takeMissing(): string[] {
    const missing = [...this.#missing];
    this.#missing.clear();
    return missing;
  }
}
