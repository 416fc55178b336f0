import { LRUCache } from 'lru-cache';
import { type KeptFile, WritePolicy } from './kept-file.ts';
import type { WordFilter } from './word-filter.ts';

const CACHED_BYTES = 8 * 1024 * 1024;
/** Raise it when the same bytes would give another filter, or filters are stored differently. */
const HEADER = '2\n';

type Contents = [blob: string, salt: number, length: number][];

/** One for each `WordIndex` of a tree. Any number of trees of one repository may share them. */
export interface FilterCaches {
  java: FilterCache;
  resources: FilterCache;
}

/** Word filters by blob, so that neither another tree nor another process reads every file for its first search. */
export class FilterCache {
  readonly #file: KeptFile | undefined;
  readonly #policy = new WritePolicy();
  #kept: Map<string, WordFilter> | undefined;
  /** Work on another branch replaces files, and then brings them back. */
  readonly #recent = new LRUCache<string, WordFilter>({
    maxSize: CACHED_BYTES,
    sizeCalculation: (filter) => filter.bits.byteLength + 200,
  });

  constructor(file?: KeptFile) {
    this.#file = file;
  }

  get(blob: string): WordFilter | undefined {
    this.#kept ??= decode(this.#file?.read());
    return this.#kept.get(blob) ?? this.#recent.get(blob);
  }

  add(blob: string, filter: WordFilter): void {
    this.#recent.set(blob, filter);
    this.#policy.noteNew();
  }

  /** Replaces the kept filters with those of one tree, if enough are new. */
  keep(tree: ReadonlyMap<string, { blob: string; words: WordFilter | null }>): void {
    if (!this.#file || !this.#policy.isDue(tree.size)) return;
    this.#kept = new Map();
    for (const { blob, words } of tree.values()) if (words) this.#kept.set(blob, words);
    this.#file.write(encode(this.#kept));
  }
}

/** A line of JSON, and then the bits. */
function encode(filters: ReadonlyMap<string, WordFilter>): Buffer {
  const contents: Contents = [...filters].map(([blob, { salt, bits }]) => [blob, salt, bits.length]);
  const head = Buffer.from(`${HEADER}${JSON.stringify(contents)}\n`);
  return Buffer.concat([head, ...[...filters.values()].map(({ bits }) => bits)]);
}

function decode(bytes: Buffer | null | undefined): Map<string, WordFilter> {
  const filters = new Map<string, WordFilter>();
  if (bytes?.toString('latin1', 0, HEADER.length) !== HEADER) return filters;
  const lineEnd = bytes.indexOf('\n', HEADER.length);
  const contents: Contents = JSON.parse(bytes.toString('latin1', HEADER.length, lineEnd));
  const { buffer } = bytes;
  let at = bytes.byteOffset + lineEnd + 1;
  for (const { 0: blob, 1: salt, 2: length } of contents) {
    filters.set(blob, { bits: new Uint8Array(buffer, at, length), salt });
    at += length;
  }
  return filters;
}
