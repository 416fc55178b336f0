import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Config } from '../config/schema.ts';
import { gitRecords } from '../git/process.ts';
import type { Repository } from '../git/repository.ts';

const CONFIG_PATH = '.github/foreshock.yml';

/** Null when the repository has no configuration file, which spares a cold process the loading of its parser. */
export async function readConfig(repository: Repository): Promise<Config | null> {
  const bytes = await readCurrentFile(repository, CONFIG_PATH);
  return bytes && (await import('../config/parse.ts')).parseConfig(new TextDecoder().decode(bytes));
}

/** From the work tree, so that an edit can be tried before it is committed; in a bare repository, from HEAD. */
async function readCurrentFile(repository: Repository, path: string): Promise<Buffer | null> {
  const [top] = await gitRecords(repository.location.inPlace, ['rev-parse', '--show-toplevel']).catch(() => []);
  if (top) return readFile(join(top, path)).catch(() => null);
  return readHeadFile(repository, path);
}

export async function readHeadFile(repository: Repository, path: string): Promise<Buffer | null> {
  const head = await repository.tryResolve('HEAD');
  return head ? repository.readFile(head, path) : null;
}
