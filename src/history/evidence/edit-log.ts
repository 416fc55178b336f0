import { hash } from 'node:crypto';
import type { History } from '../types.ts';

/** Raise the number when other edits are logged, or they are stored differently. */
const NAME = 'edit-log-1';
/** Fewer commits than this are quicker to read again than the log is to write. */
const WORTH_SAVING = 200;
const BUCKETS = 2 ** 17;
/** An entry is a key, the number of its commit, and its lines. Files have their id as the key, and methods its negative. */
const WIDTH = 3;
/** The count of commits, and the hash of their ids. */
const HEADER_BYTES = 4 + 20;

/** What one indexed commit, on any branch, did to a file or method. */
export interface LoggedEdit {
  /** Of the commit. */
  number: number;
  lines: number;
}

/** The edits of the whole index by what they touched. It is stored, so that a new process need not read every commit. */
export class EditLog {
  readonly #history: History;
  #entries = new Float64Array(0);
  #count = 0;
  /** A hash table: by bucket the newest entry, and by entry the one before it. Both count from 1. */
  readonly #newest = new Int32Array(BUCKETS);
  #earlier = new Int32Array(0);
  #commits = 0;
  #saved = 0;

  constructor(history: History) {
    this.#history = history;
    const stored = history.derived.read(NAME);
    const commits = stored?.readUInt32LE() ?? 0;
    // Another process may have seen more commits, or some that were lost in a crash.
    if (!stored || !this.#header(commits).equals(stored.subarray(0, HEADER_BYTES))) return;
    const count = (stored.length - HEADER_BYTES) / Float64Array.BYTES_PER_ELEMENT / WIDTH;
    this.#reserve(count);
    new Uint8Array(this.#entries.buffer).set(stored.subarray(HEADER_BYTES));
    while (this.#count < count) this.#link();
    this.#commits = this.#saved = commits;
  }

  /** In the order of the index. */
  ofFile(id: number): LoggedEdit[] {
    return this.#find(id);
  }

  /** Of a production method: its birth and its changes of behaviour. */
  ofMethod(id: number): LoggedEdit[] {
    return this.#find(-id);
  }

  /** Adds the commits that were indexed since. */
  catchUp(): void {
    const history = this.#history;
    for (; this.#commits < history.commits.length; this.#commits++) {
      const { files, elements } = history.touches(history.commits[this.#commits]!.id);
      for (const { id, reviewAdded, reviewDeleted } of files) this.#add(id, reviewAdded + reviewDeleted);
      for (const { id, kind, file, behaviour, status, reviewAdded, reviewDeleted } of elements) {
        if (kind === 'method' && file.kind === 'production' && (behaviour || status === 'added'))
          this.#add(-id, reviewAdded + reviewDeleted);
      }
    }
    if (this.#commits - this.#saved < WORTH_SAVING) return;
    const entries = new Uint8Array(this.#entries.buffer, 0, WIDTH * this.#count * Float64Array.BYTES_PER_ELEMENT);
    history.derived.write(NAME, Buffer.concat([this.#header(this.#commits), entries]));
    this.#saved = this.#commits;
  }

  #find(key: number): LoggedEdit[] {
    const found: LoggedEdit[] = [];
    for (let entry = this.#newest[key & (BUCKETS - 1)]!; entry > 0; entry = this.#earlier[entry - 1]!) {
      const at = WIDTH * (entry - 1);
      if (this.#entries[at] === key)
        found.push({ number: this.#entries[at + 1]! | 0, lines: this.#entries[at + 2]! | 0 });
    }
    return found.reverse();
  }

  #add(key: number, lines: number): void {
    if (this.#count === this.#earlier.length) this.#reserve(2 * this.#count);
    const at = WIDTH * this.#count;
    this.#entries[at] = key;
    this.#entries[at + 1] = this.#commits;
    this.#entries[at + 2] = lines;
    this.#link();
  }

  /** Takes the next entry into the table. */
  #link(): void {
    const bucket = this.#entries[WIDTH * this.#count]! & (BUCKETS - 1);
    this.#earlier[this.#count] = this.#newest[bucket]!;
    this.#newest[bucket] = ++this.#count;
  }

  /** With room for a few commits more. */
  #reserve(count: number): void {
    const [entries, earlier] = [this.#entries, this.#earlier];
    this.#earlier = new Int32Array(count + 4096);
    this.#entries = new Float64Array(WIDTH * this.#earlier.length);
    this.#earlier.set(earlier);
    this.#entries.set(entries);
  }

  #header(commits: number): Buffer {
    const ids = this.#history.commits.slice(0, commits).map(({ id }) => id);
    const header = Buffer.concat([Buffer.alloc(4), hash('sha1', ids.join(), 'buffer')]);
    header.writeUInt32LE(commits);
    return header;
  }
}
