import { posix } from 'node:path';
import { isLfsPointer } from '../../git/lfs.ts';
import type { BlobStore, FileVersion } from '../../git/types.ts';
import { isJavaPath } from '../../java/paths.ts';
import { LARGEST_SOURCE_BYTES } from '../../java/source-file.ts';
import type { SourceCache, Unreadable } from '../source-cache.ts';
import { type FileSummary, SUMMARY_VERSION, summarise, summariseOtherLanguage } from './summary.ts';
import { decode, encode } from './summary-codec.ts';

/** Keeps summaries between processes. What is absent or damaged reads as null. */
export interface SummaryStore {
  read(): Buffer | null;
  write(bytes: Buffer): void;
}

const READ_AT_ONCE = 256;
/** Writing all summaries costs about as much as making this share of them. A handful are never worth a file. */
const WORTH_WRITING = 0.05;
const FEWEST_WRITTEN = 20;
const HEADER = `${SUMMARY_VERSION}\n`;

/** Summaries by blob, so that the next tree costs only the files that differ. */
export class SummaryCache {
  readonly #objects: BlobStore;
  #summaries = new Map<string, FileSummary>();
  #unwritten = 0;

  constructor(objects: BlobStore) {
    this.#objects = objects;
  }

  /** By path, in the order of `files`. */
  async read(
    files: readonly FileVersion[],
    sources: SourceCache,
    store?: SummaryStore,
  ): Promise<Map<string, FileSummary | Unreadable>> {
    const stored = this.#summaries.size === 0 ? store?.read()?.toString() : null;
    if (stored?.startsWith(HEADER)) this.#summaries = decode(stored.slice(HEADER.length));
    const found = new Map<string, FileSummary | Unreadable>();
    for (let at = 0; at < files.length; at += READ_AT_ONCE) {
      const batch = files.slice(at, at + READ_AT_ONCE);
      const read = batch.map((file) => this.#summaries.get(keyOf(file)) ?? this.#summarise(file, sources));
      for (const [place, summary] of (await Promise.all(read)).entries()) found.set(batch[place]!.path, summary);
    }
    const writes = store && this.#unwritten > Math.max(FEWEST_WRITTEN, WORTH_WRITING * files.length);
    if (writes || this.#summaries.size > 2 * files.length) {
      const keys = new Set(files.map(keyOf));
      this.#summaries = new Map([...this.#summaries].filter(([key]) => keys.has(key)));
    }
    if (writes) {
      store.write(Buffer.from(HEADER + encode(this.#summaries)));
      this.#unwritten = 0;
    }
    return found;
  }

  async #summarise(version: FileVersion, sources: SourceCache): Promise<FileSummary | Unreadable> {
    const file = isJavaPath(version.path) ? await sources.read(version) : await this.#objects.readBlob(version.blob);
    if (!file || typeof file === 'string') return file ?? 'missing';
    const source = Buffer.isBuffer(file) ? file : file.source;
    if (isLfsPointer(source)) return 'missing';
    if (source.length > LARGEST_SOURCE_BYTES) return 'too-large';
    const summary = Buffer.isBuffer(file)
      ? summariseOtherLanguage(posix.parse(version.path).name, file)
      : summarise(file);
    this.#summaries.set(keyOf(version), summary);
    this.#unwritten++;
    return summary;
  }
}

/** Outside Java, the class's name comes from the file's. */
function keyOf({ path, blob }: FileVersion): string {
  return isJavaPath(path) ? blob : `${blob} ${posix.basename(path)}`;
}
