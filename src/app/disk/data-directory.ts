import { mkdir, mkdtemp, rm, statfs } from 'node:fs/promises';
import { join } from 'node:path';
import { UserError } from '../../errors.ts';

/** Two files of the built-in database's log. */
const MIN_FREE_MB = 32;

/** Creates it if need be, and tries it. A worker that cannot write would look healthy, and fail every check. */
export async function prepareDataDirectory(directory: string): Promise<void> {
  try {
    await mkdir(directory, { recursive: true, mode: 0o700 });
    await rm(await mkdtemp(join(directory, 'trial-')), { recursive: true });
  } catch (cause) {
    const message = `Cannot write to ${directory} (${(cause as NodeJS.ErrnoException).code}).`;
    throw new UserError('unwritable-data', message, 'Set DATA_DIR to a folder that this user owns.', { cause });
  }
}

/** Throws if the disk is full, or has become read-only. */
export async function checkRoom(directory: string): Promise<void> {
  const { bavail, bsize } = await statfs(directory);
  if (bavail * bsize < MIN_FREE_MB * 2 ** 20) {
    const message = `The disk of DATA_DIR has less than ${MIN_FREE_MB} MB free.`;
    throw new UserError('disk-full', message, 'Make room, or lower DISK_LIMIT_MB.');
  }
  await prepareDataDirectory(directory);
}
