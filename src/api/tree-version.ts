import type { Repository } from '../git/repository.ts';
import { Program } from '../java/program.ts';
import { SourceCache } from '../references/source-cache.ts';
import { Surroundings } from '../references/surroundings.ts';
import { TreeIndex } from '../references/tree-index.ts';
import type { Version } from './types.ts';

/** A whole commit, such as a release, whose files are read as they are needed. */
export async function versionAt(repository: Repository, root: string): Promise<Version> {
  const index = new TreeIndex(repository);
  await index.moveTo(root);
  const surroundings = new Surroundings(new SourceCache(repository), index, new Set());
  return { root, program: new Program(surroundings.sources([], [], true)) };
}
