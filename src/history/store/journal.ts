import { randomUUID } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { removeUnlessBusy } from '../../cache/busy-files.ts';
import { makePrivateFolder } from '../../cache/private-folder.ts';
import { isAbsence, readSealed, writeSealed } from '../../cache/sealed-file.ts';
import type { DerivedStore } from '../types.ts';
import { AppendFile, EMPTY_EXTENT, type Extent, WriteConflict } from './append-file.ts';

interface Manifest {
  epoch: string;
  segments: Extent;
  frames: Extent;
}

const HEADER = 4;
/** Most frames are shorter, and so take one read. */
const FIRST_READ = 1024;
const EPOCH = /^epoch-[0-9a-f-]{36}$/;

/**
 * One build of an index on disk. Segments extend the commit table, and are all read at the start. Frames hold the rest,
 * and are read on demand. Neither counts until the manifest, which is replaced atomically, includes it.
 */
export class Journal implements DerivedStore {
  readonly epoch: string;
  readonly #directory: string;
  readonly #segments: AppendFile;
  readonly #frames: AppendFile;
  #manifest = '';

  private constructor(directory: string, epoch: string) {
    this.epoch = epoch;
    this.#directory = directory;
    this.#segments = new AppendFile(join(directory, epoch, 'segments'));
    this.#frames = new AppendFile(join(directory, epoch, 'frames'));
  }

  /** The build that the manifest names, yet to be read with `catchUp`; null if there is none. */
  static open(directory: string): Journal | null {
    const text = readManifest(directory);
    try {
      return text ? new Journal(directory, (JSON.parse(text) as Manifest).epoch) : null;
    } catch (error) {
      if (isAbsence(error)) return null;
      throw error;
    }
  }

  /** Starts an empty build in place of all others. Needs the lock. */
  static create(directory: string): Journal {
    const epoch = `epoch-${randomUUID()}`;
    makePrivateFolder(join(directory, epoch, 'derived'));
    const journal = new Journal(directory, epoch);
    journal.#publish({ epoch, segments: EMPTY_EXTENT, frames: EMPTY_EXTENT });
    for (const name of readdirSync(directory)) {
      if (EPOCH.test(name) && name !== epoch) removeUnlessBusy(join(directory, name));
    }
    return journal;
  }

  /** The segments committed since the last call. Null if this build is damaged or has been replaced. */
  catchUp(): string[] | null {
    const text = readManifest(this.#directory);
    const manifest: Manifest | null = text ? JSON.parse(text) : null;
    const start = this.#segments.length;
    if (manifest?.epoch !== this.epoch || manifest.segments.length < start) return null;
    if (!this.#segments.adopt(manifest.segments) || !this.#frames.adopt(manifest.frames)) return null;
    this.#manifest = text;
    const segments = this.#segments.read(start, manifest.segments.length - start).toString();
    return segments.split('\n').slice(0, -1);
  }

  /** Frames are named by positive numbers. */
  readFrame(frame: number): string {
    const start = this.#frames.read(frame - HEADER, FIRST_READ);
    const length = start.readUInt32LE();
    if (HEADER + length <= start.length) return start.toString('utf8', HEADER, HEADER + length);
    return this.#frames.read(frame, length).toString();
  }

  readJson<Value>(frame: number): Value {
    return JSON.parse(this.readFrame(frame));
  }

  /** Needs the lock, as do the methods that append and commit. */
  beginWriting(): void {
    // A writer that was taken for dead may have committed since the last reading, and that must not be cut off.
    this.#checkUnchanged();
    this.#segments.dropUncommitted();
    this.#frames.dropUncommitted();
  }

  append(text: string): number {
    const length = Buffer.byteLength(text);
    const framed = Buffer.allocUnsafe(HEADER + length);
    framed.writeUInt32LE(length);
    framed.write(text, HEADER);
    this.#frames.append(framed);
    return this.#frames.length - length;
  }

  appendJson(value: unknown): number {
    return this.append(JSON.stringify(value));
  }

  /** A segment is one line of text. */
  commit(segment: string): void {
    this.#checkUnchanged();
    this.#segments.append(Buffer.from(`${segment}\n`));
    this.#publish({ epoch: this.epoch, frames: this.#frames.sync(), segments: this.#segments.sync() });
  }

  read(name: string): Buffer | null {
    return readSealed(this.#derivedPath(name));
  }

  write(name: string, data: Uint8Array | string): void {
    try {
      writeSealed(this.#derivedPath(name), data);
    } catch (error) {
      // A rebuild has removed this build, and would have dropped the data anyway.
      if (!isAbsence(error)) throw error;
    }
  }

  close(): void {
    this.#segments.close();
    this.#frames.close();
  }

  #checkUnchanged(): void {
    if (readManifest(this.#directory) !== this.#manifest) throw new WriteConflict();
  }

  #publish(manifest: Manifest): void {
    this.#manifest = JSON.stringify(manifest);
    writeSealed(join(this.#directory, 'manifest'), this.#manifest);
  }

  #derivedPath(name: string): string {
    if (!/^\w[\w.-]*$/.test(name)) throw new TypeError(`Not a name for derived data: ${JSON.stringify(name)}`);
    return join(this.#directory, this.epoch, 'derived', name);
  }
}

function readManifest(directory: string): string {
  return readSealed(join(directory, 'manifest'))?.toString() ?? '';
}
