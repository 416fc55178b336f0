import { createHash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import type { History, IndexedCommit } from '../types.ts';
import { readStored } from './stored.ts';
import type { Identities, Origin } from './types.ts';
import { type MessageCues, readMessage } from './verdict.ts';

/** Raise it when `readMessage` or the tracing would answer differently. */
const VERSION = 8;
/** The most work that an interrupted run loses. */
const SAVE_EVERY_MS = 3000;

export type Label = Identities & Origin;

interface Entry {
  cues: MessageCues;
  /** By report date, which decides who can be a suspect. */
  labels?: Record<string, Label>;
}

/**
 * What never changes about a commit, kept in the index. It is stored in shards by the first digits of the commit's id,
 * so a new fix rewrites one small file.
 */
export class FixCache {
  readonly #history: History;
  readonly #prefix: string;
  readonly #shards = new Map<string, Record<string, Entry>>();
  readonly #changed = new Set<string>();
  #unsavedSince: number | undefined;

  constructor(history: History, ignore: readonly string[]) {
    this.#history = history;
    this.#prefix = `bugs-${VERSION}-${createHash('sha1').update(JSON.stringify(ignore)).digest('hex').slice(0, 12)}-`;
  }

  cues(commit: IndexedCommit): MessageCues {
    return this.#entry(commit).cues;
  }

  async label(commit: IndexedCommit, reportedAt: number | null, trace: () => Promise<Label>): Promise<Label> {
    const entry = this.#entry(commit);
    const known = entry.labels?.[`${reportedAt}`];
    if (known) return known;
    const label = await trace();
    entry.labels = { ...entry.labels, [`${reportedAt}`]: label };
    this.#changed.add(commit.id[0]!);
    this.#unsavedSince ??= performance.now();
    if (performance.now() - this.#unsavedSince > SAVE_EVERY_MS) {
      this.save();
      // Tracing waits for nothing, so signals and timers need their turn.
      await setImmediate();
    }
    return label;
  }

  save(): void {
    for (const shard of this.#changed)
      this.#history.derived.write(this.#prefix + shard, JSON.stringify(this.#shards.get(shard)));
    this.#changed.clear();
    this.#unsavedSince = undefined;
  }

  #entry({ id, message }: IndexedCommit): Entry {
    const shard = id[0]!;
    if (!this.#shards.has(shard)) this.#shards.set(shard, readStored(this.#history, this.#prefix + shard) ?? {});
    const entries = this.#shards.get(shard)!;
    if (!entries[id]) {
      entries[id] = { cues: readMessage(message) };
      this.#changed.add(shard);
    }
    return entries[id];
  }
}
