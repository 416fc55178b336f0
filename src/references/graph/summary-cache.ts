import { posix } from 'node:path';
import type { BlobStore, FileVersion } from '../../git/types.ts';
import { isJavaPath } from '../../java/paths.ts';
import { LARGEST_SOURCE_BYTES } from '../../java/source-file.ts';
import type { SourceCache } from '../source-cache.ts';
import { type FileSummary, summarise, summariseOtherLanguage } from './summary.ts';

/** Keeps summaries between processes. What was written by another `SUMMARY_VERSION`, or is damaged, reads as null. */
export interface SummaryStore {
  read(): Buffer | null;
  write(json: string): void;
}

const READ_AT_ONCE = 256;
/** Writing all summaries costs about as much as making this share of them. */
const WORTH_WRITING = 0.05;

/** Summaries by blob, so that the next tree costs only the files that differ. */
export class SummaryCache {
  readonly #objects: BlobStore;
  #summaries = new Map<string, FileSummary>();
  #unwritten = 0;

  constructor(objects: BlobStore) {
    this.#objects = objects;
  }

  /** Parallel to `files`; null for one that is missing or too large. */
  async read(
    files: readonly FileVersion[],
    sources: SourceCache,
    store?: SummaryStore,
  ): Promise<(FileSummary | null)[]> {
    const stored = this.#summaries.size === 0 && store?.read();
    if (stored) this.#summaries = new Map(JSON.parse(stored.toString()));
    const unread = files.filter((file) => !this.#summaries.has(keyOf(file)));
    for (let at = 0; at < unread.length; at += READ_AT_ONCE) {
      await Promise.all(unread.slice(at, at + READ_AT_ONCE).map((file) => this.#summarise(file, sources)));
    }
    const summaries = files.map((file) => this.#summaries.get(keyOf(file)) ?? null);
    const current = () => files.flatMap((file, at) => (summaries[at] ? [[keyOf(file), summaries[at]] as const] : []));
    if (this.#summaries.size > 2 * files.length) this.#summaries = new Map(current());
    if (store && this.#unwritten > WORTH_WRITING * files.length) {
      store.write(JSON.stringify(current()));
      this.#unwritten = 0;
    }
    return summaries;
  }

  async #summarise(version: FileVersion, sources: SourceCache): Promise<void> {
    if (isJavaPath(version.path)) {
      const file = await sources.read(version);
      if (typeof file === 'string') return;
      this.#summaries.set(keyOf(version), summarise(file));
    } else {
      const source = await this.#objects.readBlob(version.blob);
      if (!source || source.length > LARGEST_SOURCE_BYTES) return;
      this.#summaries.set(keyOf(version), summariseOtherLanguage(posix.parse(version.path).name, source));
    }
    this.#unwritten++;
  }
}

/** Outside Java, the class's name comes from the file's. */
function keyOf({ path, blob }: FileVersion): string {
  return isJavaPath(path) ? blob : `${blob} ${posix.basename(path)}`;
}
