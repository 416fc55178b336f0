import { closeSync, constants, fdatasyncSync, fstatSync, ftruncateSync, openSync, readSync, writeSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { PRIVATE_FILE } from '../../cache/private-folder.ts';

/** The committed part of a file. Whatever lies beyond it was left by an interrupted writer. */
export interface Extent {
  length: number;
  checksum: number;
  /** While the file still has this time, it need not be read to be trusted. */
  modified: number;
}

export const EMPTY_EXTENT: Extent = { length: 0, checksum: 0, modified: 0 };

const BLOCK = 1 << 20;

/** A file that only grows. It stays readable after a rebuild has removed it. */
export class AppendFile {
  readonly #descriptor: number;
  #extent = EMPTY_EXTENT;
  #pending: Uint8Array[] = [];
  #length = 0;

  constructor(path: string) {
    // Windows cannot truncate a file that was opened for appending.
    this.#descriptor = openSync(path, constants.O_RDWR | constants.O_CREAT, PRIVATE_FILE);
  }

  get length(): number {
    return this.#length;
  }

  /** Takes on an extent that a manifest names, unless the file does not hold it. */
  adopt(extent: Extent): boolean {
    const { size, mtimeMs } = fstatSync(this.#descriptor);
    if (size < extent.length) return false;
    if (mtimeMs !== extent.modified && this.#checksum(extent.length) !== extent.checksum) return false;
    this.#extent = extent;
    this.#length = extent.length;
    return true;
  }

  /** Reads up to `length` bytes. */
  read(position: number, length: number): Buffer {
    if (position >= this.#extent.length) this.#flush();
    const buffer = Buffer.allocUnsafe(length);
    return buffer.subarray(0, readSync(this.#descriptor, buffer, 0, length, position));
  }

  /** Only the holder of the lock may call this and the methods below. */
  dropUncommitted(): void {
    ftruncateSync(this.#descriptor, this.#length);
  }

  append(bytes: Uint8Array): void {
    this.#pending.push(bytes);
    this.#length += bytes.length;
    if (this.#length - this.#extent.length > BLOCK) this.#flush();
  }

  sync(): Extent {
    this.#flush();
    fdatasyncSync(this.#descriptor);
    return { ...this.#extent, modified: fstatSync(this.#descriptor).mtimeMs };
  }

  close(): void {
    closeSync(this.#descriptor);
  }

  #flush(): void {
    if (this.#pending.length === 0) return;
    if (fstatSync(this.#descriptor).size !== this.#extent.length) throw new WriteConflict();
    const bytes = Buffer.concat(this.#pending.splice(0));
    for (let at = 0; at < bytes.length; ) {
      at += writeSync(this.#descriptor, bytes, at, bytes.length - at, this.#extent.length + at);
    }
    this.#extent = { length: this.#length, checksum: crc32(bytes, this.#extent.checksum), modified: 0 };
  }

  #checksum(length: number): number {
    const block = Buffer.allocUnsafe(BLOCK);
    let checksum = 0;
    for (let at = 0; at < length; at += BLOCK) {
      const read = readSync(this.#descriptor, block, 0, Math.min(BLOCK, length - at), at);
      checksum = crc32(block.subarray(0, read), checksum);
    }
    return checksum;
  }
}

/** Another process wrote to the index, having taken this one for dead. */
export class WriteConflict extends Error {
  constructor() {
    super('Another process has written to the index.');
    this.name = 'WriteConflict';
  }
}
