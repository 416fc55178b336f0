import { posix } from 'node:path';
import { isLfsPointer } from '../../git/lfs.ts';
import type { BlobStore, FileVersion } from '../../git/types.ts';
import { isJavaPath } from '../../java/paths.ts';
import { LARGEST_SOURCE_BYTES } from '../../java/source-file.ts';
import { type KeptFile, WritePolicy } from '../kept-file.ts';
import type { SourceCache, Unreadable } from '../source-cache.ts';
import { Graph } from './graph.ts';
import { type PackedFile, pack } from './packed.ts';
import { SUMMARY_VERSION, summarise, summariseOtherLanguage } from './summary.ts';
import { decode, encode } from './summary-codec.ts';
import { Vocabulary } from './vocabulary.ts';

const READ_AT_ONCE = 256;
const HEADER = `${SUMMARY_VERSION}\n`;

/** Summaries by blob, so that the next tree costs only the files that differ. */
export class SummaryCache {
  readonly #objects: BlobStore;
  #vocabulary = new Vocabulary();
  #summaries = new Map<string, PackedFile>();
  #latest: Graph['files'] | undefined;
  readonly #policy = new WritePolicy();

  constructor(objects: BlobStore) {
    this.#objects = objects;
  }

  /** It puts an end to the last graph, whose unchanged files it takes over. */
  async graphOf(files: readonly FileVersion[], sources: SourceCache, store?: KeptFile): Promise<Graph> {
    const summaries = await this.#read(files, sources, store);
    const graph = new Graph(summaries, this.#vocabulary, this.#latest);
    this.#latest = graph.files;
    return graph;
  }

  /** By path, in the order of `files`. */
  async #read(
    files: readonly FileVersion[],
    sources: SourceCache,
    store?: KeptFile,
  ): Promise<Map<string, PackedFile | Unreadable>> {
    const stored = this.#summaries.size === 0 ? store?.read() : null;
    if (stored?.toString('latin1', 0, HEADER.length) === HEADER)
      ({ vocabulary: this.#vocabulary, files: this.#summaries } = decode(stored.subarray(HEADER.length)));
    const found = new Map<string, PackedFile | Unreadable>();
    const unknown: FileVersion[] = [];
    for (const file of files) {
      const summary = this.#summaries.get(keyOf(file));
      if (!summary) unknown.push(file);
      found.set(file.path, summary ?? 'missing');
    }
    for (let at = 0; at < unknown.length; at += READ_AT_ONCE) {
      const batch = unknown.slice(at, at + READ_AT_ONCE);
      await Promise.all(batch.map(async (file) => found.set(file.path, await this.#summarise(file, sources))));
    }
    const writes = store && this.#policy.isDue(files.length);
    if (writes || this.#summaries.size > 2 * files.length) {
      const keys = new Set(files.map(keyOf));
      this.#summaries = new Map([...this.#summaries].filter(([key]) => keys.has(key)));
    }
    if (writes) {
      store.write(
        Buffer.concat([Buffer.from(HEADER), encode({ vocabulary: this.#vocabulary, files: this.#summaries })]),
      );
    }
    return found;
  }

  async #summarise(version: FileVersion, sources: SourceCache): Promise<PackedFile | Unreadable> {
    const file = isJavaPath(version.path)
      ? await sources.readOnce(version)
      : await this.#objects.readBlob(version.blob);
    if (!file || typeof file === 'string') return file ?? 'missing';
    const source = Buffer.isBuffer(file) ? file : file.source;
    if (isLfsPointer(source)) return 'missing';
    if (source.length > LARGEST_SOURCE_BYTES) return 'too-large';
    const plain = Buffer.isBuffer(file)
      ? summariseOtherLanguage(posix.parse(version.path).name, file)
      : summarise(file);
    // Another path with the same blob may have been read meanwhile.
    const summary = this.#summaries.get(keyOf(version)) ?? pack(plain, this.#vocabulary);
    this.#summaries.set(keyOf(version), summary);
    this.#policy.noteNew();
    return summary;
  }
}

/** Outside Java, the class's name comes from the file's. */
function keyOf({ path, blob }: FileVersion): string {
  return isJavaPath(path) ? blob : `${blob} ${posix.basename(path)}`;
}
