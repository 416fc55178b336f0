import { chmodSync, existsSync, lstatSync, mkdirSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** A cache holds names from the code and the titles of issues, so only its owner may read it. */
export const PRIVATE_FILE = 0o600;
const PRIVATE_FOLDER = 0o700;
const SHARED_FOR_WRITING = 0o022;
const REPOSITORY_FOLDER = /-[0-9a-f]{12}$/;
export const VERSION_FOLDER = /^index-\d+\.\d+$/;

/** With its parents. Node's `recursive` never returns where a folder exists but takes no children, as under /proc. */
export function makePrivateFolder(path: string): void {
  if (existsSync(path)) return;
  if (dirname(path) !== path) makePrivateFolder(dirname(path));
  try {
    mkdirSync(path, PRIVATE_FOLDER);
  } catch (error) {
    if (!existsSync(path)) throw error;
  }
}

/** Closes every repository's folder in a cache that others can read, and the cache itself unless it has another use. */
export function makeCachePrivate(cache: string): void {
  quietly(() => {
    const names = readdirSync(cache);
    const own = names.filter((name) => REPOSITORY_FOLDER.test(name) && quietly(() => closeFolder(join(cache, name))));
    if (own.length === names.length && !(lstatSync(cache).mode & SHARED_FOR_WRITING)) chmodSync(cache, PRIVATE_FOLDER);
  });
}

/** False for a folder that holds no index. */
function closeFolder(path: string): boolean {
  const stats = lstatSync(path);
  if (!stats.isDirectory() || !readdirSync(path).some((name) => VERSION_FOLDER.test(name))) return false;
  if ((stats.mode & 0o777) !== PRIVATE_FOLDER) chmodSync(path, PRIVATE_FOLDER);
  return true;
}

/** A folder may be absent, read-only or another user's. Writing to it is what reports that. */
function quietly<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
