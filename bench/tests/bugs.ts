import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { CACHE, clonePath, readCsv } from '../corpus.ts';

export interface Bug {
  repository: string;
  bug: string;
  buggy: string;
  fixed: string;
  modified_classes: string;
  failing_test_classes: string;
  test_classes_loading_them: string;
}

/** Chosen before any result was seen. The weights were fitted on these alone. */
export const TUNED_ON = [
  'FasterXML/jackson-databind',
  'apache/commons-cli',
  'apache/commons-codec',
  'apache/commons-csv',
];

export const BUGS = readCsv<Bug>('failing-tests.csv');

const IDENTITY = ['-c', 'user.name=Benchmark', '-c', 'user.email=benchmark@example.com'];

/** A clone that borrows the corpus's objects, so that new commits do not go into the corpus. */
export function scratchClone(repository: string): string {
  const directory = join(CACHE, 'failing-tests', repository.replace('/', '+'));
  if (!existsSync(directory))
    execFileSync('git', ['clone', '-q', '--bare', '--shared', clonePath(repository), directory]);
  return directory;
}

/** A commit that puts a bug's classes back into the fixed tree. It has one parent, and no history beyond that. */
export function reintroduce(directory: string, { bug, buggy, fixed, modified_classes }: Bug): string {
  function git(args: string[], input?: string): string {
    return execFileSync('git', [...IDENTITY, '-C', directory, ...args], { input, encoding: 'utf8' }).trim();
  }
  const ref = `refs/bugs/${bug}`;
  if (existsSync(join(directory, ref))) return ref;
  // One bug also lists resources, by their paths with dots for slashes.
  const names = modified_classes.split(' ').flatMap((name) => [`.${name}.java`, `\t${name}`]);
  const entries = (commit: string): string[] =>
    git(['ls-tree', '-r', commit])
      .split('\n')
      .filter((entry) => names.some((name) => entry.replaceAll('/', '.').endsWith(name)));
  const removals = entries(fixed).map((entry) => entry.replace(/^\d+/, '0'));
  git(['read-tree', fixed]);
  git(['update-index', '--index-info'], `${[...removals, ...entries(buggy)].join('\n')}\n`);
  const parent = git(['commit-tree', '-m', 'Fixed', `${fixed}^{tree}`]);
  git(['update-ref', ref, git(['commit-tree', '-m', 'Change', '-p', parent, git(['write-tree'])])]);
  return ref;
}
