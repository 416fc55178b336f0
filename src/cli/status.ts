import { terminalText } from '../report/escape.ts';
import { number } from '../words.ts';
import type { Stream } from './output.ts';

/** Work that ends sooner shows no progress. */
const QUIET_MS = 500;
const TERMINAL_INTERVAL_MS = 100;
const LOG_INTERVAL_MS = 10_000;
const CLEAR_LINE = '\r\u001b[K';

/** Standard error: progress, which a terminal shows on one line, and messages, which stay. */
export class Status {
  readonly #stream: Stream;
  readonly #said = new Set<string>();
  #due = performance.now() + QUIET_MS;
  #showing = false;

  constructor(stream: Stream) {
    this.#stream = stream;
    stream.on('error', () => {});
  }

  progress(task: string, done: number, total: number): void {
    if (done >= total) this.clear();
    else if (performance.now() >= this.#due) {
      const text = `${task}: ${number(done)} of ${number(total)} (${Math.floor((100 * done) / total)}%)`;
      this.#showing = Boolean(this.#stream.isTTY);
      this.#stream.write(this.#showing ? CLEAR_LINE + text : `${text}\n`);
      this.#due = performance.now() + (this.#showing ? TERMINAL_INTERVAL_MS : LOG_INTERVAL_MS);
    }
  }

  clear(): void {
    if (this.#showing) this.#stream.write(CLEAR_LINE);
    this.#showing = false;
  }

  /** Says each thing once. */
  say(message: string): void {
    if (this.#said.has(message)) return;
    this.#said.add(message);
    this.clear();
    this.#stream.write(`${message.split('\n').map(terminalText).join('\n')}\n`);
  }
}
