import { existsSync } from 'node:fs';
import { copyFile, mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gitRecords, runGit } from '../../git/process.ts';
import type { Repository } from '../../git/repository.ts';
import { childEnvironment } from '../child-environment.ts';

const ORIGIN = 'refs/remotes/origin/';

/**
 * Makes a bare repository with the source's branches and tags, and with `branch` at `head`. It reads the source's
 * objects in place, so it costs nothing, and works for shallow and partial clones, which git refuses to serve whole.
 */
export async function borrow(source: Repository, directory: string, branch: string, head: string): Promise<void> {
  const { gitDirectory, hash, inPlace } = source.location;
  // The refs are written below as a file, which Git 3's default format would not read.
  const context = { cwd: directory, env: { ...childEnvironment(), GIT_DEFAULT_REF_FORMAT: 'files' } };
  await mkdir(directory, { recursive: true });
  await runGit(context, ['init', '--quiet', '--bare', '--template=', `--object-format=${hash}`, '-b', branch]);
  await writeFile(join(directory, 'objects/info/alternates'), `${join(gitDirectory, 'objects')}\n`);
  if (existsSync(join(gitDirectory, 'shallow')))
    await copyFile(join(gitDirectory, 'shallow'), join(directory, 'shallow'));

  const refs = new Map<string, string>();
  const format = '--format=%(objectname) %(refname) %(symref)';
  for (const line of await gitRecords(inPlace, ['for-each-ref', format, 'refs/heads', 'refs/tags', ORIGIN])) {
    const [id, name, symbolic] = line.split(' ');
    if (!symbolic) refs.set(name!.replace(ORIGIN, 'refs/heads/'), id!);
  }
  refs.set(`refs/heads/${branch}`, head);
  await writeFile(join(directory, 'packed-refs'), [...refs].map(([name, id]) => `${id} ${name}\n`).join(''));
}
