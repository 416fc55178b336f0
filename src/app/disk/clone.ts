import { existsSync } from 'node:fs';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import lockfile from 'proper-lockfile';
import { objectId } from '../../git/objects.ts';
import { type GitContext, GitError, gitRecords, noneOnStatusOne, runGit } from '../../git/process.ts';
import { childEnvironment } from '../child-environment.ts';
import type { Access } from '../github/access.ts';
import { Later } from '../later.ts';
import type { Folder } from './folders.ts';

/** Written when the first fetch has ended. */
const COMPLETE = 'foreshock-complete';
const FETCH_MS = 30 * 60_000;
const FETCH_OPTIONS = ['--quiet', '--prune', '--no-tags', '--no-recurse-submodules', '--no-write-fetch-head'];
const BRANCHES_AND_TAGS = ['+refs/heads/*:refs/heads/*', '+refs/tags/*:refs/tags/*'];
/** What git says when our copy is at fault, as after a power cut, and not the network. */
const DAMAGED =
  /\.lock': File exists|cannot lock references|corrupt|bad (object|config)|reference broken|not a git repository|object file .* is empty|with different hash/i;
/** Git for Windows knows this name too, but not Node's `\\.\nul`. */
const NOWHERE = '/dev/null';

/** What a job needs besides the branches and tags. */
export interface Wanted {
  /** The base repository serves a pull request's head, whether or not the fork still exists. */
  pull?: number;
  /** Asked for by id, since after a force push no ref may lead to them. */
  commits?: string[];
}

export type Remote = Pick<Access, 'repository' | 'token'>;

export interface Patience {
  signal: AbortSignal;
  /** A fetch that receives nothing for this long is given up. While it prepares a pack, GitHub sends signs of life. */
  stallSeconds: number;
}

export function isCloned(folder: Folder): boolean {
  return existsSync(join(folder.git, COMPLETE));
}

/** Creates or updates the bare clone. It has no work tree, so no filter runs, and no remote, so it holds no address. */
export async function fetchClone(folder: Folder, remote: Remote, wanted: Wanted, patience: Patience): Promise<void> {
  const unlock = await lock(folder);
  const { cloneUrl, defaultBranch } = remote.repository;
  const context = { ...gitContext(folder, fetchConfig(remote, patience)), signal: patience.signal, timeout: FETCH_MS };
  const pull = wanted.pull ? [`+refs/pull/${wanted.pull}/head:refs/pull/${wanted.pull}/head`] : [];
  const refspecs = [...BRANCHES_AND_TAGS, ...pull, ...(wanted.commits ?? []).map(objectId)];
  try {
    // GitHub's repositories are SHA-1, and Git 3 makes others by default.
    if (!isCloned(folder)) await runGit(context, ['init', '--quiet', '--bare', '--template=', '--object-format=sha1']);
    await runGit(context, ['fetch', ...FETCH_OPTIONS, '--end-of-options', cloneUrl, ...refspecs]);
    const head = `refs/heads/${defaultBranch}`;
    if ((await readFile(join(folder.git, 'HEAD'), 'utf8')) !== `ref: ${head}\n`) {
      await runGit(context, ['symbolic-ref', 'HEAD', head]);
    }
    await writeFile(join(folder.git, COMPLETE), '', { flag: 'a' });
  } catch (error) {
    if (error instanceof GitError && DAMAGED.test(error.stderr)) await rm(folder.git, { recursive: true, force: true });
    throw error;
  } finally {
    await unlock().catch(() => {});
  }
}

/** Newest first. */
export function listTags(folder: Folder): Promise<string[]> {
  const format = '--format=%(refname:lstrip=2)';
  return gitRecords(gitContext(folder), ['for-each-ref', '--sort=-creatordate', format, 'refs/tags']);
}

/** Null when the tag is gone, or names no commit. */
export async function peelTag(folder: Folder, tag: string): Promise<string | null> {
  const args = ['rev-parse', '--verify', '--quiet', `refs/tags/${tag}^{commit}`];
  return (await gitRecords(gitContext(folder), args).catch(noneOnStatusOne))[0] ?? null;
}

/** Processes may share a `DATA_DIR`, and two fetches would fight over the refs. */
async function lock(folder: Folder): Promise<() => Promise<void>> {
  const retries = { retries: 30, factor: 1, minTimeout: 100 };
  try {
    return await lockfile.lock(folder.git, { realpath: false, retries, onCompromised() {} });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ELOCKED') throw new Later(2, 'Another fetch is under way');
    throw error;
  }
}

/** The token travels in the environment: arguments show in the process list, and addresses in error messages. */
function fetchConfig({ repository, token }: Remote, { stallSeconds }: Patience): Record<string, string> {
  return {
    'http.extraHeader': `Authorization: Basic ${btoa(`x-access-token:${token}`)}`,
    // A redirect would carry the token to another host.
    'http.followRedirects': 'false',
    'http.lowSpeedLimit': '1',
    'http.lowSpeedTime': String(stallSeconds),
    // A proxy's loopback is not ours.
    ...(repository.cloneUrl.startsWith('http://127.0.0.1:') && { 'http.proxy': '' }),
    // A power cut would leave empty objects, which no later fetch looks at.
    'core.fsync': 'objects,derived-metadata',
  };
}

function gitContext(folder: Folder, extra: Record<string, string> = {}): GitContext {
  const config = Object.entries({ 'core.hooksPath': NOWHERE, 'core.longPaths': 'true', ...extra });
  const env: GitContext['env'] = {
    ...childEnvironment(),
    LC_ALL: 'C',
    GIT_DIR: folder.git,
    GIT_ALLOW_PROTOCOL: 'https:http',
    GIT_CONFIG_NOSYSTEM: '1',
    // On Windows, every child process is told the user's home.
    GIT_CONFIG_GLOBAL: NOWHERE,
    GIT_TERMINAL_PROMPT: '0',
    GIT_CONFIG_COUNT: String(config.length),
  };
  for (const [index, [key, value]] of config.entries()) {
    env[`GIT_CONFIG_KEY_${index}`] = key;
    env[`GIT_CONFIG_VALUE_${index}`] = value;
  }
  return { cwd: folder.root, env };
}
