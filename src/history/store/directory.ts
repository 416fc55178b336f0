import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isBusy, removeUnlessBusy } from '../../cache/busy-files.ts';
import { makePrivateFolder, VERSION_FOLDER } from '../../cache/private-folder.ts';
import { repositoryFolder } from '../../cache/repository-folder.ts';
import { ANALYSIS_VERSION } from '../../changes/version.ts';
import { UserError } from '../../errors.ts';
import type { Repository } from '../../git/repository.ts';

/** Raised whenever the index's layout or the fold's results change. */
const FORMAT_VERSION = 3;
const VERSION = `index-${FORMAT_VERSION}.${ANALYSIS_VERSION}`;
/** A lock that has not been refreshed for this long belonged to a process that was killed. */
const STALE_LOCK_MS = 20_000;
const LOCK_POLL_MS = 100;
/** Windows refuses to make a lock while the last one is still being removed. */
const BUSY_POLLS = 10;
const UNUSED_VERSION_MS = 7 * 86_400_000;

export function indexDirectory(repository: Repository, cache: string): string {
  return join(repositoryFolder(repository.location.gitDirectory, cache), VERSION);
}

/** Waits for the right to write, and returns the function that gives it up. */
export async function lockIndex(directory: string, signal: AbortSignal): Promise<() => Promise<void>> {
  const { lock } = (await import('proper-lockfile')).default;
  // Losing the lock is noticed at the next write, which checks that nobody else has written.
  const options = { lockfilePath: `${directory}.lock`, stale: STALE_LOCK_MS, update: 2000, onCompromised() {} };
  for (let refusals = 0; ; ) {
    try {
      makePrivateFolder(directory);
      const release = await lock(directory, options);
      return () => release().catch(() => {});
    } catch (error) {
      const { code, path } = error as NodeJS.ErrnoException;
      // A process that lost the lock removes it on finishing, perhaps just as this one has made it.
      const hasVanished = code === 'ENOENT' && path === options.lockfilePath;
      const isPassing = code === 'ELOCKED' || ((hasVanished || isBusy(error)) && ++refusals < BUSY_POLLS);
      if (!isPassing) throw code === 'ENOENT' ? unwritable(directory, error) : explainCacheFailure(directory, error);
    }
    await sleep(LOCK_POLL_MS, undefined, { signal });
  }
}

/** Spares the indexes of other versions of Foreshock while they are in use. */
export function removeUnusedVersions(directory: string): void {
  for (const name of readdirSync(join(directory, '..'))) {
    if (name === VERSION || !VERSION_FOLDER.test(name)) continue;
    const path = join(directory, '..', name);
    const modified = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (Date.now() - modified > UNUSED_VERSION_MS) removeUnlessBusy(path);
  }
}

export function explainCacheFailure(directory: string, cause: unknown): unknown {
  const { code } = cause as NodeJS.ErrnoException;
  if (code === 'ENOSPC' || code === 'EDQUOT') {
    const advice = 'Free some space, or choose another place with --cache. Indexing will resume where it stopped.';
    return new UserError('cache-full', `The disk that holds ${directory} is full.`, advice, { cause });
  }
  return ['EACCES', 'EPERM', 'EROFS', 'ENOTDIR', 'EEXIST'].includes(code ?? '') ? unwritable(directory, cause) : cause;
}

function unwritable(directory: string, cause: unknown): UserError {
  const { code } = cause as NodeJS.ErrnoException;
  const advice = 'Name a directory that you can write to with --cache.';
  return new UserError('cache-unwritable', `The index cannot be kept in ${directory} (${code}).`, advice, { cause });
}
