import { LRUCache } from 'lru-cache';
import pLimit, { type LimitFunction } from 'p-limit';
import { Later } from './tasks.ts';

const PATIENCE_MS = 2000;
const RETURN_SECONDS = 5;
const KEEP_FAILURE_MS = 15 * 60_000;

/** Long work on this worker's own disk, such as a first clone or index, which jobs share and never sit out. */
export class Errands {
  readonly #limit: LimitFunction;
  readonly #running = new Map<string, Promise<void>>();
  /** Kept for the job that comes back to ask, or it would start the same errand for ever. */
  readonly #failures = new LRUCache<string, Error>({ max: 10_000, ttl: KEEP_FAILURE_MS });

  constructor(concurrency: number) {
    this.#limit = pLimit(concurrency);
  }

  /** Starts the errand unless it is under way or has failed lately. Never rejects. */
  start(name: string, work: () => Promise<void>): Promise<void> {
    if (this.#failures.has(name)) return Promise.resolve();
    const errand =
      this.#running.get(name) ??
      this.#limit(work)
        .catch((error) => void this.#failures.set(name, error))
        .finally(() => this.#running.delete(name));
    this.#running.set(name, errand);
    return errand;
  }

  /** Waits for the errand, and throws its error if it failed. */
  async finish(name: string, work: () => Promise<void>): Promise<void> {
    await this.start(name, work);
    const failure = this.#failures.get(name);
    this.#failures.delete(name);
    if (failure) throw failure;
  }

  /** Like `finish`, but if that takes more than a moment the job is put off, and the errand goes on. */
  async finishOrLater(name: string, work: () => Promise<void>): Promise<void> {
    let timer: NodeJS.Timeout | undefined;
    const patience = new Promise((_, reject) => {
      timer = setTimeout(() => reject(new Later(RETURN_SECONDS, 'The repository is being prepared')), PATIENCE_MS);
    });
    await Promise.race([this.start(name, work), patience]).finally(() => clearTimeout(timer));
    if (this.#failures.has(name)) await this.finish(name, work);
  }

  async settled(): Promise<void> {
    await Promise.all(this.#running.values());
  }
}
