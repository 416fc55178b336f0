import { mkdirSync, mkdtempSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { UserError } from '../errors.ts';
import { quarantine } from './hooks.ts';
import { type GitContext, GitError, gitRecords, withConfig } from './process.ts';

/**
 * A repository, seen two ways. Only refs and the index are read `inPlace`. Objects are read in a `sandbox`: a
 * temporary bare repository that borrows them, where no configuration, attribute, hook or remote of the user's exists.
 */
export interface Location {
  /** The directory that holds the objects and refs, shared by all work trees. */
  gitDirectory: string;
  hash: 'sha1' | 'sha256';
  /** Neither a work tree nor a push is at hand, so all that can be read is committed. */
  onlyCommitted: boolean;
  inPlace: GitContext;
  sandbox: GitContext;
  /** An object directory that the sandbox also reads, for uncommitted work. */
  scratch: string;
}

/** Larger files count as binary, so git does not diff them. */
const MAX_DIFF_SIZE = '16m';

export async function locate(directory: string): Promise<Location> {
  const cwd = resolve(directory);
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) throw notARepository(cwd);
  // A hook that calls us exports GIT_DIR and the like, which would override the directory asked for.
  const inherited = Object.entries(process.env).filter(([name]) => !/^GIT_(?!CONFIG_|CEILING_|EXEC_PATH)/.test(name));
  const env = {
    ...Object.fromEntries(inherited),
    LC_ALL: 'C',
    GIT_ALLOW_PROTOCOL: 'none',
    GIT_NO_LAZY_FETCH: '1',
    GIT_NO_REPLACE_OBJECTS: '1',
    GIT_OPTIONAL_LOCKS: '0',
    GIT_TERMINAL_PROMPT: '0',
  };
  // Git 3 refuses to find a bare repository, lest its configuration run a program. No command of ours runs one, and
  // unlike GIT_DIR, this keeps git's check of who owns the repository.
  const inPlace = { cwd, env: withConfig(env, { 'safe.bareRepository': 'all' }) };
  const query = ['rev-parse', '--git-common-dir', '--show-object-format', '--is-bare-repository'];
  const [common, format, bare] = await gitRecords(inPlace, query).catch((error) => {
    throw error instanceof GitError ? refusal(cwd, error) : error;
  });
  // Only the native call gives one spelling on Windows, which has short names and ignores case.
  const gitDirectory = realpathSync.native(resolve(realpathSync.native(cwd), common!));
  const hash = format === 'sha256' ? format : 'sha1';
  const pushed = quarantine(gitDirectory);
  // In quotes, since a colon would otherwise end the path.
  const borrowed = pushed && { GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(pushed) };
  return {
    gitDirectory,
    hash,
    onlyCommitted: bare === 'true' && !pushed,
    inPlace: { cwd, env: { ...inPlace.env, ...borrowed } },
    ...createSandbox(gitDirectory, hash, { ...env, ...borrowed }),
  };
}

function createSandbox(
  gitDirectory: string,
  hash: Location['hash'],
  env: GitContext['env'],
): Pick<Location, 'sandbox' | 'scratch'> {
  const cwd = mkdtempSync(join(tmpdir(), 'foreshock-git-'));
  const scratch = join(cwd, 'scratch');
  for (const folder of ['refs', 'scratch', 'objects/info']) mkdirSync(join(cwd, folder), { recursive: true });
  writeFileSync(join(cwd, 'HEAD'), 'ref: refs/heads/none\n');
  writeFileSync(join(cwd, 'objects/info/alternates'), `${join(gitDirectory, 'objects')}\n${scratch}\n`);
  const config = [
    '[core]',
    'bare = true',
    `bigFileThreshold = ${MAX_DIFF_SIZE}`,
    'deltaBaseCacheLimit = 16m',
    'packedGitWindowSize = 2m',
    'packedGitLimit = 16m',
    ...(hash === 'sha1' ? [] : ['repositoryFormatVersion = 1', '[extensions]', `objectFormat = ${hash}`]),
  ];
  writeFileSync(join(cwd, 'config'), `${config.join('\n')}\n`);
  const isolated = {
    ...Object.fromEntries(Object.entries(env).filter(([name]) => !name.startsWith('GIT_CONFIG_'))),
    HOME: cwd,
    XDG_CONFIG_HOME: cwd,
    GIT_DIR: cwd,
    GIT_ATTR_NOSYSTEM: '1',
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_SHALLOW_FILE: join(gitDirectory, 'shallow'),
  };
  return { sandbox: { cwd, env: isolated }, scratch };
}

function refusal(directory: string, cause: GitError): UserError {
  if (cause.stderr.includes('not a git repository')) return notARepository(directory);
  return new UserError(
    'unreadable-repository',
    `Git cannot read ${directory}: ${cause.stderr.split('\n')[0]!.replace(/^fatal: /, '')}`,
    'Run `git status` there and follow its advice.',
    { cause },
  );
}

function notARepository(directory: string): UserError {
  return new UserError(
    'not-a-repository',
    `${directory} is not a git repository.`,
    'Run this inside a clone, or name one with --repo.',
  );
}
