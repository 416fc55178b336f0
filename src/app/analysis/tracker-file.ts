import { randomUUID } from 'node:crypto';
import { mkdir, readFile, rename, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Config } from '../../config/schema.ts';
import { syncTracker } from '../../trackers/sync.ts';
import type { TrackerAccess } from '../../trackers/tracker.ts';
import type { TrackerSnapshot } from '../../trackers/types.ts';

/** The outcome of the last sync. */
export interface Synced {
  snapshot: TrackerSnapshot | null;
  /** Why it failed, in which case the snapshot is incomplete or out of date. */
  problem: string | null;
  /** Milliseconds since the epoch. */
  at: number;
}

/** A repository's bug records, kept beside its index and shared by the analysts. */
export class TrackerFile {
  readonly #path: string;
  #last: Synced | null = null;
  #modified = 0;

  constructor(cache: string) {
    this.#path = join(cache, 'tracker.json');
  }

  /** Null before the first sync, and when the file is damaged. */
  async read(): Promise<Synced | null> {
    try {
      const { mtimeMs } = await stat(this.#path);
      if (mtimeMs !== this.#modified) this.#keep(JSON.parse(await readFile(this.#path, 'utf8')));
      this.#modified = mtimeMs;
      return this.#last;
    } catch {
      return null;
    }
  }

  async sync(config: Config, access: TrackerAccess, signal?: AbortSignal): Promise<void> {
    const previous = (await this.read())?.snapshot ?? null;
    const { snapshot, problem } = await syncTracker(config, access, previous, signal);
    const outcome = { snapshot, problem: problem && `${problem.message} ${problem.advice}` };
    const draft = `${this.#path}.${randomUUID()}`;
    await mkdir(dirname(draft), { recursive: true });
    await writeFile(draft, JSON.stringify({ ...outcome, at: Date.now() } satisfies Synced));
    await rename(draft, this.#path);
  }

  /** The project keeps what it has learned for as long as it is given the very same records. */
  #keep(synced: Synced): void {
    const records = this.#last?.snapshot?.records;
    if (synced.snapshot && records && isDeepStrictEqual(synced.snapshot.records, records))
      synced.snapshot.records = records;
    this.#last = synced;
  }
}
