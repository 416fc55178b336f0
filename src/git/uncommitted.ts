import { lstat, readFile, readlink } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { UserError } from '../errors.ts';
import { hookIndex } from './hooks.ts';
import type { Location } from './location.ts';
import type { ObjectReader } from './objects.ts';
import { type GitContext, GitError, gitRecords, noneOnStatusOne, runGit, withConfig } from './process.ts';

export type Work = 'staged' | 'uncommitted';

const SUBMODULE = '160000';
const ABSENT = '000000';

interface IndexEntry {
  mode: string;
  id: string;
}

/** Writes the work as a tree into the scratch directory. */
export async function writeWorkTree(
  location: Location,
  objects: ObjectReader,
  work: Work,
  extension: string,
): Promise<string> {
  const top = await workTreeContext(location.inPlace);
  top.env.GIT_INDEX_FILE = hookIndex(location.gitDirectory);
  // Git touches an object that it is asked to write and already has, so it must not see the repository's.
  const env = { ...location.sandbox.env, GIT_OBJECT_DIRECTORY: location.scratch };
  const scratch = { ...location.sandbox, env };
  const entries = new Map<string, IndexEntry>();
  for (const record of await gitRecords(top, ['ls-files', '-z', '--stage'], '\0')) {
    const tab = record.indexOf('\t');
    const [mode, id, stage] = record.slice(0, tab).split(' ');
    // During a conflict, stage 2 is our side.
    if (stage === '0' || stage === '2') entries.set(record.slice(tab + 1), { mode: mode!, id: id! });
  }
  if (work === 'staged') {
    // `git add --intent-to-add` lists a file that git would not commit.
    const intended = await gitRecords(
      top,
      ['diff-files', '-z', '--name-only', '--diff-filter=A', '--ignore-submodules'],
      '\0',
    );
    for (const path of intended) entries.delete(path);
  } else {
    const listing = ['ls-files', '-z', '--modified', '--others', '--exclude-standard'];
    const [paths, modes] = await Promise.all([gitRecords(top, listing, '\0'), workModes(top)]);
    for (const path of new Set(paths)) {
      const entry = entries.get(path);
      const file = join(top.cwd, path);
      const stats = await lstat(file).catch(() => null);
      if (!entry && !(path.endsWith(extension) && stats?.isFile())) continue;
      const mode = modes.get(path) ?? entry?.mode ?? '100644';
      if (mode === SUBMODULE && stats?.isDirectory()) {
        const [id] = await gitRecords({ ...location.inPlace, cwd: file }, [
          'rev-parse',
          '-q',
          '--verify',
          'HEAD',
        ]).catch(noneOnStatusOne);
        if (id) entries.set(path, { mode, id });
      } else if (mode !== ABSENT && (stats?.isFile() || stats?.isSymbolicLink())) {
        const content = stats.isFile()
          ? await readWorkFile(file, entry ? await objects.readBlob(entry.id) : null)
          : (await readlink(file)).replaceAll(sep, '/');
        const id = await runGit(scratch, ['hash-object', '-w', '--no-filters', '--stdin'], content);
        entries.set(path, { mode, id: id.toString().trim() });
      } else entries.delete(path);
    }
  }
  const listing = [...entries].map(([path, { mode, id }]) => `${mode} ${id}\t${path}\0`).join('');
  await runGit(scratch, ['read-tree', '--empty']);
  await runGit(scratch, ['update-index', '-z', '--index-info'], listing);
  return (await gitRecords(scratch, ['write-tree', '--missing-ok']))[0]!;
}

/** The modes that the work tree's changed files would be staged with, which depend on what the file system can keep. */
async function workModes(top: GitContext): Promise<Map<string, string>> {
  const fields = await gitRecords(
    top,
    ['diff-files', '-z', '--raw', '--no-renames', '--ignore-submodules=dirty'],
    '\0',
  );
  const modes = new Map<string, string>();
  for (let at = 0; at < fields.length; at += 2) modes.set(fields[at + 1]!, fields[at]!.split(' ')[1]!);
  return modes;
}

/** The staged blob of a file that a sparse checkout keeps out of the work tree, or null. */
export async function sparseBlob({ inPlace }: Location, path: string): Promise<string | null> {
  const top = await workTreeContext(inPlace);
  const [entry] = await gitRecords(top, ['ls-files', '-z', '-t', '--stage', '--', path], '\0');
  return entry?.startsWith('S ') ? entry.split(' ')[2]! : null;
}

/** The top of the work tree, with the programs that git would run on its files switched off. */
async function workTreeContext(inPlace: GitContext): Promise<GitContext> {
  const [cwd] = await gitRecords(inPlace, ['rev-parse', '--show-toplevel']).catch((cause) => {
    if (!(cause instanceof GitError)) throw cause;
    const message = 'This repository has no work tree, so it has no staged or uncommitted work.';
    throw new UserError('no-work-tree', message, 'Name a revision instead.', { cause });
  });
  const query = ['config', '-z', '--name-only', '--get-regexp', '^filter\\.'];
  const disabled = ['core.fsmonitor', ...(await gitRecords(inPlace, query, '\0').catch(noneOnStatusOne))];
  const env = withConfig(inPlace.env, Object.fromEntries(disabled.map((key) => [key, ''])));
  // Settings passed down from `git -c` would win over ours.
  delete env.GIT_CONFIG_PARAMETERS;
  const context = { cwd: cwd!, env };
  // An older git ignores those variables in silence.
  if (String(await runGit(context, ['config', '--default', 'unset', '--get', 'core.fsmonitor'])) !== '\n') {
    throw new UserError(
      'git-too-old',
      'Reading uncommitted work needs git 2.31 or later.',
      'Upgrade git, or name a revision.',
    );
  }
  return context;
}

/** A checkout may have turned LF into CRLF, which must not look like a change to every line. */
async function readWorkFile(file: string, staged: Buffer | null): Promise<Buffer> {
  const content = await readFile(file);
  if (!staged || staged.includes('\r\n')) return content;
  return Buffer.from(content.toString('latin1').replaceAll('\r\n', '\n'), 'latin1');
}
