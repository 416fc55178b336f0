import { gitRecords } from '../../git/process.ts';
import type { Repository } from '../../git/repository.ts';
import type { Commit } from '../../git/types.ts';

const PRODUCTION_JAVA = [':(top)*.java', ':(top,exclude,glob)**/test/**'];

/** The newest commit or merge on a branch that changed production Java. */
export async function lastJavaChange(repository: Repository, tip: string): Promise<Commit | null> {
  return (await lastJavaChanges(repository, tip, 1))[0] ?? null;
}

/** Newest first. */
export async function lastJavaChanges(repository: Repository, tip: string, most: number): Promise<Commit[]> {
  const args = ['rev-list', `-${most}`, '--first-parent', tip, '--', ...PRODUCTION_JAVA];
  const ids = await gitRecords(repository.location.sandbox, args);
  return Promise.all(ids.map((id) => repository.commit(id)));
}
