import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type ConfigFile, findConfigFile } from '../config/file.ts';
import type { Config } from '../config/schema.ts';
import { gitRecords } from '../git/process.ts';
import type { Repository } from '../git/repository.ts';
import { sparseBlob } from '../git/uncommitted.ts';

/** Null when the repository has no configuration file, which spares a cold process the loading of its parser. */
export async function readConfig(repository: Repository): Promise<Config | null> {
  // From the work tree, so that an edit can be tried before it is committed; in a bare repository, from HEAD.
  const [top] = await gitRecords(repository.location.inPlace, ['rev-parse', '--show-toplevel']).catch(() => []);
  // A clone made with --no-checkout has no files at all.
  const isCheckedOut = top && (await readdir(top)).some((name) => name !== '.git');
  const file = isCheckedOut ? await workTreeConfigFile(repository, top) : await configFileAt(repository, 'HEAD');
  return file && (await import('../config/parse.ts')).parseConfig(file.text, file.path);
}

export async function configFileAt(repository: Repository, revision: string): Promise<ConfigFile | null> {
  const commit = await repository.tryResolve(revision);
  return commit ? findConfigFile((path) => readCommitted(repository, commit, path)) : null;
}

export async function readHeadFile(repository: Repository, path: string): Promise<Buffer | null> {
  const head = await repository.tryResolve('HEAD');
  return head ? readCommitted(repository, head, path) : null;
}

async function readCommitted(repository: Repository, commit: string, path: string): Promise<Buffer | null> {
  const blob = await repository.findBlob(commit, path);
  return blob ? repository.readContent({ path, blob }) : null;
}

async function workTreeConfigFile(repository: Repository, top: string): Promise<ConfigFile | null> {
  let head: Promise<string | null> | undefined;
  return findConfigFile(async (path) => {
    const content = await readFile(join(top, path)).catch(() => null);
    if (content) return content;
    head ??= repository.tryResolve('HEAD');
    const commit = await head;
    // A committed file that is not on disk was either deleted, or left out by a sparse checkout.
    const blob = commit && (await repository.findBlob(commit, path)) && (await sparseBlob(repository.location, path));
    return blob ? repository.readContent({ path, blob }) : null;
  });
}
