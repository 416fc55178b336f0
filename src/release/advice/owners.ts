import picomatch from 'picomatch';
import { decodeText } from '../../builds/text.ts';
import type { Repository } from '../../git/repository.ts';

/** In the order in which GitHub looks. */
const PLACES = ['.github/CODEOWNERS', 'CODEOWNERS', 'docs/CODEOWNERS'];
/** GitHub ignores a larger file. */
const MAX_BYTES = 3 * 1024 * 1024;
/** Globs become regular expressions, whose worst case grows with a power of the number of wildcards. */
const MAX_WILDCARDS = 5;
const MAX_LENGTH = 1000;

export async function readOwners(repository: Repository, commit: string): Promise<(path: string) => string[]> {
  for (const place of PLACES) {
    const blob = await repository.findBlob(commit, place);
    const bytes = blob && (await repository.readBlob(blob));
    if (bytes) return parseOwners(bytes.length <= MAX_BYTES ? decodeText(bytes) : '');
  }
  return () => [];
}

/** The last line that matches a path gives its owners, and may give none. */
export function parseOwners(text: string): (path: string) => string[] {
  const rules = text.split(/[\r\n]+/).flatMap((line) => {
    const [pattern, ...owners] = line.replace(/(^|\s)#.*/, '').match(/(\\ |\S)+/g) ?? [];
    if (!pattern || pattern.length > MAX_LENGTH || (pattern.match(/\*+/g) ?? []).length > MAX_WILDCARDS) return [];
    return {
      matches: matcherOf(pattern.replaceAll('\\ ', ' ')),
      owners: owners.filter((owner) => owner.includes('@')),
    };
  });
  return (path) => rules.findLast(({ matches }) => matches(path))?.owners ?? [];
}

/** As in `.gitignore`, but with `*` and `?` as the only special signs, and `docs/*` leaves out subfolders. */
function matcherOf(pattern: string): (path: string) => boolean {
  const name = pattern.replace(/^\/|\/$/g, '').replace(/[\\!()[\]{}|+@]/g, '\\$&') || '**';
  const glob = /\/./.test(pattern) ? name : `**/${name}`;
  const globs = pattern.endsWith('/*') ? [glob] : pattern.endsWith('/') ? [`${glob}/**/*`] : [glob, `${glob}/**/*`];
  return picomatch(globs, { dot: true });
}
