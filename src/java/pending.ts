/**
 * Thrown by synchronous code that needs something not yet loaded, such as an unchanged file. It is no `Error`, since
 * a stack trace would cost more than the retry.
 */
export class Pending {
  readonly loaded: Promise<unknown>;

  constructor(loaded: Promise<unknown>) {
    this.loaded = loaded;
  }
}

/** Runs `work` until nothing that it needs is pending. It must have no effect before its last need is met. */
export async function settle<T>(work: () => T): Promise<T> {
  for (;;) {
    try {
      return work();
    } catch (thrown) {
      if (!(thrown instanceof Pending)) throw thrown;
      await thrown.loaded;
    }
  }
}
