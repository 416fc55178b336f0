import { posix } from 'node:path';
import { UserError } from '../errors.ts';
import type { Repository } from '../git/repository.ts';
import { shortHash } from '../words.ts';

const LISTED = 5;

/** The file that a user means by a path from the root, the end of one, or a path on disk. */
export async function findPath(repository: Repository, commit: string, typed: string): Promise<string> {
  const wanted = posix.normalize(typed.replaceAll('\\', '/')).replace(/^(\.\.\/)+/, '');
  const paths = (await repository.listFiles(commit)).map(({ path }) => path);
  if (paths.includes(wanted)) return wanted;

  const onDisk = /^(\/|[a-z]:)/i.test(wanted);
  const matches = onDisk
    ? paths
        .filter((path) => wanted.endsWith(`/${path}`))
        .sort((a, b) => b.length - a.length)
        .slice(0, 1)
    : paths.filter((path) => path.endsWith(`/${wanted}`));
  if (matches.length === 1) return matches[0]!;
  if (matches.length === 0) {
    const advice = 'Check the spelling, or name a revision in which it exists.';
    throw new UserError('unknown-path', `There is no file ${typed} in ${shortHash(commit)}.`, advice);
  }
  const listed = [...matches.slice(0, LISTED), ...(matches.length > LISTED ? ['…'] : [])].join('\n  ');
  throw new UserError('ambiguous-path', `${typed} could be any of:\n  ${listed}`, 'Give more of the path.');
}
