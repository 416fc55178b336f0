import type { Progress } from '../library/types.ts';
import { terminalText } from '../report/escape.ts';
import { number } from '../words.ts';
import type { Stream } from './output.ts';

/** Work that ends sooner shows no progress. */
const QUIET_MS = 500;
const TERMINAL_INTERVAL_MS = 100;
const LOG_INTERVAL_MS = 10_000;
/** The pace of the first moments says little about the rest. */
const ESTIMATE_AFTER_MS = 2000;
const CLEAR_LINE = '\r\u001b[K';

/** Standard error: progress, which a terminal shows on one line, and messages, which stay. */
export class Status {
  readonly #stream: Stream;
  readonly #said = new Set<string>();
  #started = 0;
  #due = 0;
  #showing = false;
  /** Work that cannot be counted. A terminal shows it whenever there is no count to show. */
  #step = '';

  constructor(stream: Stream) {
    this.#stream = stream;
    stream.on('error', () => {});
  }

  progress({ task, done, total }: Progress): void {
    const { isTTY } = this.#stream;
    if (done === 0) {
      this.#started = performance.now();
      this.#due = this.#started + QUIET_MS;
    }
    if (total === 1) this.#step = done === 0 && isTTY ? `${task}…` : '';
    if (total === 1 || done >= total) this.#show(this.#step);
    else if (performance.now() >= this.#due) {
      const spent = performance.now() - this.#started;
      const left = spent < ESTIMATE_AFTER_MS ? '' : `, about ${duration((spent * (total - done)) / done)} left`;
      const text = `${task}: ${number(done)} of ${number(total)} (${Math.floor((100 * done) / total)}%)${left}`;
      if (isTTY) this.#show(text);
      else this.#stream.write(`${text}\n`);
      this.#due = performance.now() + (isTTY ? TERMINAL_INTERVAL_MS : LOG_INTERVAL_MS);
    }
  }

  clear(): void {
    this.#show('');
  }

  /** Says each thing once. */
  say(message: string): void {
    if (this.#said.has(message)) return;
    this.#said.add(message);
    this.clear();
    this.#stream.write(`${message.split('\n').map(terminalText).join('\n')}\n`);
  }

  #show(text: string): void {
    if (this.#showing || text) this.#stream.write(CLEAR_LINE + text);
    this.#showing = text !== '';
  }
}

/** Rounded, since it is an estimate and should not flicker. */
function duration(milliseconds: number): string {
  const seconds = 5 * Math.ceil(milliseconds / 5000);
  return seconds < 90 ? `${seconds} s` : `${number(Math.round(seconds / 60))} min`;
}
