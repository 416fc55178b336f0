import { UserError } from '../../errors.ts';
import type { Access } from '../github/access.ts';
import { type Repository, toRepository } from '../tasks.ts';
import type { JobContext } from './context.ts';
import { queueMissedTags } from './missed-tags.ts';

/**
 * Queues an index for each Java repository; the others get one at their first event. Nothing is posted. It also forgets
 * what the installation no longer has: when one narrows from all repositories to some, GitHub names none as removed.
 */
export async function install(context: JobContext, installation: number, only: number[] | null): Promise<void> {
  // Read before the list, so that a repository which is added meanwhile is not taken for one that was removed.
  const known = await context.store.records.repositories(installation);
  const installed = await context.github.repositories(installation);
  const removed = known.map(({ id }) => id).filter((id) => !installed.has(id));
  if (removed.length > 0) await forget(context, installation, removed);
  const chosen = only && new Set(only);
  for (const listed of installed.values()) {
    const repository = toRepository(installation, listed);
    if (listed.language !== 'Java' || listed.archived || (chosen && !chosen.has(repository.id))) continue;
    await context.store.queue.add(`${context.jobId} ${repository.id}`, { kind: 'index', repository });
  }
}

export async function index(context: JobContext, access: Access): Promise<void> {
  try {
    await context.workspace.prepare(access.repository);
    await context.workspace.withClone(access, {}, (folder) => queueMissedTags(context, access, folder));
  } catch (error) {
    // An empty repository, or one past a limit. Its checks will say so.
    if (!(error instanceof UserError)) throw error;
  }
}

/** Deletes rows, jobs, snapshots and this worker's folders. Other workers sweep theirs within a minute. */
export async function forget(context: JobContext, installation: number, repositories: number[] | null): Promise<void> {
  await context.store.records.forget(installation, repositories);
  await context.workspace.tidy();
  await context.snapshots?.remove(installation, repositories);
  // Last, since it may delete the job that is running, which then could not be retried.
  await context.store.queue.forget(installation, repositories);
}

/** The new owner starts afresh: dismissals and tracker records were the old owner's. */
export async function transfer(context: JobContext, repository: Repository): Promise<void> {
  for (const installation of await context.store.records.formerOwners(repository)) {
    const repositories = [repository.id];
    await context.store.queue.add(`${context.jobId} ${installation}`, { kind: 'forget', installation, repositories });
  }
}
