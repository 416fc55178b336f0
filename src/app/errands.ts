import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { Later } from './later.ts';
import { type RepositoryKey, repositoryPath } from './tasks.ts';
import type { Turns } from './turns.ts';

const PATIENCE_MS = 2000;
const MAX_RETURN_SECONDS = 60;
const KEEP_FAILURE_MS = 15 * 60_000;

/** Long work on this worker's own disk, such as a first clone or index, which jobs share and never sit out. */
export class Errands {
  readonly #turns: Turns;
  readonly #running = new Map<string, { done: Promise<void>; since: number }>();
  /** Kept for the job that comes back to ask, or it would start the same errand for ever. */
  readonly #failures = new LRUCache<string, Error>({ max: 10_000, ttl: KEEP_FAILURE_MS });

  constructor(turns: Turns) {
    this.#turns = turns;
  }

  /** Starts the errand unless it is under way or has failed lately. Never rejects. */
  start(key: RepositoryKey, work: () => Promise<void>): Promise<void> {
    const name = repositoryPath(key);
    if (this.#failures.has(name)) return Promise.resolve();
    const errand = this.#running.get(name) ?? {
      since: Date.now(),
      done: this.#turns
        .run(key.installation, work)
        .catch((error) => void this.#failures.set(name, error))
        .finally(() => this.#running.delete(name)),
    };
    this.#running.set(name, errand);
    return errand.done;
  }

  /** Waits for the errand, and throws its error if it failed. */
  async finish(key: RepositoryKey, work: () => Promise<void>): Promise<void> {
    await this.start(key, work);
    this.#report(key);
  }

  /** Like `finish`, but if that takes more than a moment the job is put off, and the errand goes on. */
  async finishOrLater(key: RepositoryKey, work: () => Promise<void>): Promise<void> {
    await Promise.race([this.start(key, work), sleep(PATIENCE_MS, null, { ref: false })]);
    const errand = this.#running.get(repositoryPath(key));
    if (errand) {
      // Each return costs a fetch and a request, so the longer it has taken, the longer the wait.
      const seconds = Math.min((Date.now() - errand.since) / 1000 / 4, MAX_RETURN_SECONDS);
      throw new Later(seconds, 'The repository is being prepared');
    }
    this.#report(key);
  }

  async settled(): Promise<void> {
    await Promise.all([...this.#running.values()].map(({ done }) => done));
  }

  #report(key: RepositoryKey): void {
    const name = repositoryPath(key);
    const failure = this.#failures.get(name);
    this.#failures.delete(name);
    if (failure) throw failure;
  }
}
