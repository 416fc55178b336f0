import { hash } from 'node:crypto';
import { relative, resolve } from 'node:path';

/** Where all that is kept of a repository lives. A clone and a cache that are moved together keep it. */
export function repositoryFolder(gitDirectory: string, cache: string): string {
  const path = relative(cache, gitDirectory);
  const folders = path.replace(/\.git$/, '').match(/[\w+-]+/g) ?? [];
  return resolve(cache, `${folders.slice(-2).join('-').slice(-60)}-${hash('sha1', path).slice(0, 12)}`);
}
