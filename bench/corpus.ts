import { existsSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parse } from 'csv-parse/sync';
import { Repository } from '../src/git/repository.ts';

/** Where benchmarks keep their indexes. */
export const CACHE: string = process.env.FORESHOCK_CACHE ?? join(tmpdir(), 'foreshock-bench');

/** The clone of `owner/name`, at `$CORPUS/owner+name/repo`, or null if there is none. */
export function findClone(name: string): string | null {
  const corpus = process.env.CORPUS;
  if (!corpus) throw new Error('Set CORPUS to a directory that holds clones as owner+name/repo.');
  const directory = join(corpus, name.replace('/', '+'), 'repo');
  return existsSync(directory) ? directory : null;
}

export function clonePath(name: string): string {
  const directory = findClone(name);
  if (!directory) throw new Error(`Clone ${name} into $CORPUS/${name.replace('/', '+')}/repo first.`);
  return directory;
}

export function openClone(name: string): Promise<Repository> {
  return Repository.open(clonePath(name));
}

/** A file of ground truth, which is kept beside the project. */
export function dataPath(name: string): string {
  return fileURLToPath(new URL(`../../shared/data/${name}`, import.meta.url));
}

export function readCsv<Row = Record<string, string>>(name: string): Row[] {
  return parse(readFileSync(dataPath(name)), { columns: true, bom: true }) as Row[];
}

export function readJsonLines<Row>(name: string): Row[] {
  const lines = readFileSync(dataPath(name), 'utf8').split('\n');
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}
