import { availableParallelism } from 'node:os';
import { setFlagsFromString } from 'node:v8';
import type { Repository } from '../git/repository.ts';
import type { Commit } from '../git/types.ts';
import { fold, settingsAt } from './fold/fold.ts';
import type { SettingsFiles } from './settings-files.ts';
import type { Step } from './steps/types.ts';
import type { IndexStore } from './store/index-store.ts';
import type { IndexOptions } from './types.ts';

/** The most work that a kill can lose. */
const COMMIT_INTERVAL_MS = 2000;
/** A thread must load and warm up the analysis for itself, which fewer commits would not repay. */
const COMMITS_PER_WORKER = 1500;
/** A thread keeps a second core partly busy with git, compiling and collecting. */
const CORES_PER_WORKER = 2;
/** Keeps the default within a small machine's memory. */
const MAX_DEFAULT_WORKERS = 3;
const FEW_COMMITS = 100;
const LONG_HISTORY = 3000;
const HUGE_HISTORY = 6000;

/** The commits that the index lacks, parents first. */
export async function unindexedCommits(
  repository: Repository,
  store: IndexStore,
  tips: readonly string[],
): Promise<Commit[]> {
  const { table } = store;
  const commits = await repository.commits(
    tips.filter((tip) => !table.find(tip)),
    [...table.heads],
  );
  // Git lists indexed commits again when a head above them has been pruned.
  return commits.filter((commit) => !table.find(commit.id));
}

/** Folds the commits into the index, committing as it goes. Needs the lock. */
export async function extendIndex(
  repository: Repository,
  store: IndexStore,
  settings: SettingsFiles,
  commits: Commit[],
  options: IndexOptions,
): Promise<void> {
  const shallow = await repository.shallowCommits();
  const total = commits.length;
  let done = 0;
  let committedAt = performance.now();
  if (total >= LONG_HISTORY) tuneCollector(total);
  store.journal.beginWriting();
  options.onProgress?.({ done, total });
  for await (const step of await readSteps(repository, commits, options)) {
    const commit = commits[done++]!;
    fold(store, commit, step, await settings.mailmap(settingsAt(store, commit, step).mailmap));
    if (shallow.has(commit.id)) store.table.boundaries.add(commit.id);
    options.onProgress?.({ done, total });
    if (done === total || options.signal?.aborted || performance.now() - committedAt > COMMIT_INTERVAL_MS) {
      store.commit();
      committedAt = performance.now();
      options.signal?.throwIfAborted();
    }
  }
}

/**
 * Left alone, V8 lets each thread's heap grow to four times its live size. And after one huge commit, it takes the
 * analysis's scratch objects for long-lived ones, and puts all later ones where only a full collection frees them.
 */
function tuneCollector(commits: number): void {
  // A tight heap costs a tenth more CPU time, which only a large live size is worth.
  setFlagsFromString(`--heap-growing-percent=${commits >= HUGE_HISTORY ? 50 : 150}`);
  setFlagsFromString('--no-allocation-site-pretenuring');
}

/** The analysis is loaded only here, so that a warm index starts quickly. */
async function readSteps(
  repository: Repository,
  commits: Commit[],
  { workers: wanted, analyser }: IndexOptions,
): Promise<AsyncIterable<Step>> {
  const requests = commits.map(({ id, parents }) => ({ id, parents }));
  const cores = Math.floor(availableParallelism() / CORES_PER_WORKER);
  const useful = Math.min(cores, MAX_DEFAULT_WORKERS, Math.floor(commits.length / COMMITS_PER_WORKER));
  const workers = Math.min(wanted ?? useful, commits.length);
  if (workers > 1) return (await import('./steps/pool.ts')).readInWorkers(repository.location, requests, workers);
  // An analyser of its own reads ahead, which repays a long run, and notes the blobs that a partial clone lacks.
  const lent = commits.length <= FEW_COMMITS && !(await repository.isPartial()) ? analyser : undefined;
  return new (await import('./steps/reader.ts')).StepReader(repository, lent).read(requests);
}
