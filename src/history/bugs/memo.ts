import { createHash } from 'node:crypto';
import { pathMatcher } from '../../config/paths.ts';
import type { History, IndexedCommit } from '../types.ts';
import { readStored } from './stored.ts';
import { type Trace, traceFix } from './suspects.ts';
import { type Reading, readMessage } from './verdict.ts';

/** Raise it when `readMessage` or `traceFix` would answer differently. */
const VERSION = 1;

interface Entry {
  reading: Reading;
  trace?: Trace;
}

/**
 * What never changes about a commit, kept in the index. It is stored in shards by the first digits of the commit's id,
 * so a new fix rewrites one small file.
 */
export class Memo {
  readonly #history: History;
  readonly #ignored: (path: string) => boolean;
  readonly #prefix: string;
  readonly #shards = new Map<string, Record<string, Entry>>();
  readonly #changed = new Set<string>();

  constructor(history: History, ignore: readonly string[]) {
    this.#history = history;
    this.#ignored = pathMatcher(ignore);
    this.#prefix = `bugs-${VERSION}-${createHash('sha1').update(JSON.stringify(ignore)).digest('hex').slice(0, 12)}-`;
  }

  reading(commit: IndexedCommit): Reading {
    return this.#entry(commit).reading;
  }

  async trace(commit: IndexedCommit): Promise<Trace> {
    const entry = this.#entry(commit);
    if (!entry.trace) {
      entry.trace = await traceFix(this.#history, commit.id, this.#ignored);
      this.#changed.add(commit.id[0]!);
    }
    return entry.trace;
  }

  save(): void {
    for (const shard of this.#changed)
      this.#history.derived.write(this.#prefix + shard, JSON.stringify(this.#shards.get(shard)));
    this.#changed.clear();
  }

  #entry({ id, message }: IndexedCommit): Entry {
    const shard = id[0]!;
    if (!this.#shards.has(shard)) this.#shards.set(shard, readStored(this.#history, this.#prefix + shard) ?? {});
    const entries = this.#shards.get(shard)!;
    if (!entries[id]) {
      entries[id] = { reading: readMessage(message) };
      this.#changed.add(shard);
    }
    return entries[id];
  }
}
