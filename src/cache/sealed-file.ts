import { randomUUID } from 'node:crypto';
import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { whenNotBusy } from './busy-files.ts';
import { PRIVATE_FILE } from './private-folder.ts';

const SEAL_LENGTH = 9;

function seal(data: Uint8Array): string {
  return `\n${crc32(data).toString(16).padStart(8, '0')}`;
}

/** Replaces a file atomically, and ends it with a checksum. */
export function writeSealed(path: string, data: Uint8Array | string): void {
  const bytes = typeof data === 'string' ? Buffer.from(data) : data;
  const temporary = `${path}.${randomUUID()}.tmp`;
  writeFileSync(temporary, Buffer.concat([bytes, Buffer.from(seal(bytes))]), { mode: PRIVATE_FILE });
  whenNotBusy(() => renameSync(temporary, path));
}

/** Null if the file is absent or damaged. */
export function readSealed(path: string): Buffer | null {
  let bytes: Buffer;
  try {
    bytes = whenNotBusy(() => readFileSync(path));
  } catch (error) {
    if (isAbsence(error)) return null;
    throw error;
  }
  const data = bytes.subarray(0, -SEAL_LENGTH);
  return bytes.toString('latin1', data.length) === seal(data) ? data : null;
}

export function isAbsence(error: unknown): boolean {
  return (error as NodeJS.ErrnoException).code === 'ENOENT';
}
