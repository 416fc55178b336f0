import { posix } from 'node:path';
import { UserError } from '../errors.ts';
import type { Repository } from '../git/repository.ts';
import { shortHash } from '../words.ts';

const LISTED = 5;

/** The file that a user means by a path from the root, the end of one, or a path on disk. */
export async function findPath(repository: Repository, commit: string, typed: string): Promise<string> {
  const spelled = posix.normalize(typed.replaceAll('\\', '/')).replace(/^(\.\.\/)+/, '');
  const paths = (await repository.listFiles(commit)).map(({ path }) => path);
  if (paths.includes(spelled)) return spelled;

  // macOS writes é as e and an accent, where other systems write one character.
  const wanted = spelled.normalize();
  const same = paths.filter((path) => path.normalize() === wanted);
  const matches = same.length > 0 ? same : byEnding(paths, wanted);
  if (matches.length === 1) return matches[0]!;
  if (matches.length === 0) {
    const advice = 'Check the spelling, or name a revision in which it exists.';
    throw new UserError('unknown-path', `There is no file ${typed} in ${shortHash(commit)}.`, advice);
  }
  const listed = [...matches.slice(0, LISTED), ...(matches.length > LISTED ? ['…'] : [])].join('\n  ');
  throw new UserError('ambiguous-path', `${typed} could be any of:\n  ${listed}`, 'Give more of the path.');
}

function byEnding(paths: string[], wanted: string): string[] {
  const onDisk = /^(\/|[a-z]:)/i.test(wanted);
  if (!onDisk) return paths.filter((path) => path.normalize().endsWith(`/${wanted}`));
  return paths
    .filter((path) => wanted.endsWith(`/${path.normalize()}`))
    .sort((a, b) => b.length - a.length)
    .slice(0, 1);
}
