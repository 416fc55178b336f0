import { rmSync } from 'node:fs';

const ATTEMPTS = 50;
const PAUSE_MS = 20;

/** Windows refuses to replace or remove a file while any process has it open, such as a reader or a virus scanner. */
export function isBusy(error: unknown): boolean {
  const { code = '' } = error as NodeJS.ErrnoException;
  return process.platform === 'win32' && ['EPERM', 'EACCES', 'EBUSY', 'ENOTEMPTY'].includes(code);
}

export function whenNotBusy<Result>(work: () => Result): Result {
  for (let attempt = 1; ; attempt++) {
    try {
      return work();
    } catch (error) {
      if (attempt === ATTEMPTS || !isBusy(error)) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_MS);
    }
  }
}

/** What is still in use is left for the next rebuild. */
export function removeUnlessBusy(folder: string): void {
  try {
    rmSync(folder, { recursive: true, force: true });
  } catch (error) {
    if (!isBusy(error)) throw error;
  }
}
