import type { Writable } from 'node:stream';
import { UserError } from '../errors.ts';

export type Stream = Writable & { isTTY?: boolean; columns?: number };

/** Standard output. A reader that stops early, such as `head`, is no error. */
export class Output {
  /** Nobody reads any more, so further work for the reader is wasted. */
  closed = false;
  readonly #stream: Stream;

  constructor(stream: Stream) {
    this.#stream = stream;
    // Each write's callback gets the error too; without a listener, Node would also crash on it.
    stream.on('error', () => {});
  }

  async write(text: string | Uint8Array): Promise<void> {
    if (this.closed) return;
    const cause = await new Promise<NodeJS.ErrnoException | null | undefined>((done) => this.#stream.write(text, done));
    if (!cause) return;
    this.closed = true;
    // Windows calls a closed pipe EOF.
    if (['EPIPE', 'ECONNRESET', 'EOF'].includes(cause.code ?? '')) return;
    throw new UserError('write-failed', `Cannot write the output: ${cause.message}.`, 'Check where it goes.', {
      cause,
    });
  }

  json(value: unknown): Promise<void> {
    return this.write(`${JSON.stringify(value)}\n`);
  }
}
