import { makeCachePrivate } from '../cache/private-folder.ts';
import type { Analyser } from '../changes/analyser.ts';
import type { Change } from '../changes/types.ts';
import type { Repository } from '../git/repository.ts';
import { isJavaFile, JAVA_EXTENSION } from '../java/paths.ts';
import { unindexedCommits } from './extend.ts';
import { identify } from './fold/identify.ts';
import { IndexKeeper } from './index-keeper.ts';
import { elementHistory, fileHistory, fileLineage, lineHistory, snapshot } from './lineage.ts';
import { SettingsFiles } from './settings-files.ts';
import { digestChange } from './steps/digest.ts';
import type { IndexStore } from './store/index-store.ts';
import type { ChangeRecord, History, HistoryOptions, Touches } from './types.ts';

/** Opens a repository's index, which is empty until `index` is called. */
export async function openHistory(repository: Repository, options: HistoryOptions): Promise<History> {
  makeCachePrivate(options.cache);
  const settings = new SettingsFiles(repository);
  const keeper = new IndexKeeper(repository, settings, options.cache);
  await keeper.refresh();
  let analyser: Analyser | undefined;

  function ignoredAt(store: IndexStore, commit: string | null): Promise<ReadonlySet<string>> {
    return settings.ignoredRevisions(commit && store.table.row(commit).ignoreRevs);
  }

  async function analyse(before: string | null, after: string): Promise<Change> {
    analyser ??= new (await import('../changes/analyser.ts')).Analyser(repository);
    return analyser.analyse(await repository.diff(before, after, JAVA_EXTENSION));
  }

  return {
    repository,
    get commits() {
      return keeper.store.table.rows;
    },
    get derived() {
      return keeper.store.journal;
    },
    get epoch() {
      return keeper.store.journal.epoch;
    },
    index(tips, { workers = options.workers, onProgress = options.onProgress, signal } = {}) {
      return keeper.extend(tips, { workers, onProgress, signal, analyser: options.analyser });
    },
    async unindexed(tips) {
      await keeper.refresh();
      return (await unindexedCommits(repository, keeper.store, tips)).length;
    },
    missing() {
      const { boundaries, missing } = keeper.store.table;
      return { shallow: boundaries.size > 0, blobs: missing.size };
    },
    has: (id) => keeper.store.table.find(id) !== undefined,
    commit: (id) => keeper.store.table.row(id),
    ancestry: (...tips) => keeper.store.graph.ancestry(tips),
    isAncestor: (ancestor, commit) => keeper.store.graph.isAncestor(ancestor, commit),
    touches: (commit) => keeper.store.touches(commit),
    repairs: (commit) => keeper.store.repairs(commit),
    async record(commit) {
      const { store } = keeper;
      const ignored = await ignoredAt(store, commit);
      return toRecord(store, store.change(commit), store.touches(commit), store.framesBefore(commit), ignored);
    },
    async overlay(before, after, analysed) {
      const change = analysed ?? (await analyse(before, after));
      const { store } = keeper;
      const tree = store.trees.load(before);
      const { touches } = identify(store, tree, after, digestChange(change));
      const frames = change.files.map((file) => (file.before ? store.entry(tree, file.before.path) : 0));
      return toRecord(store, change, touches, frames, await ignoredAt(store, before));
    },
    async at(commit) {
      const { store } = keeper;
      return snapshot(store, commit, await ignoredAt(store, commit));
    },
    lineHistory: (start) => lineHistory(keeper.store, start),
    elementHistory: (id, commit, path) => elementHistory(keeper.store, id, commit, path),
    fileHistory: (commit, path) => fileHistory(keeper.store, commit, path),
    close: () => keeper.close(),
  };
}

function toRecord(
  store: IndexStore,
  change: Change,
  touches: Touches,
  framesBefore: number[],
  ignored: ReadonlySet<string>,
): ChangeRecord {
  let java = 0;
  return {
    change,
    touches,
    fileIds: change.files.map((file) => (isJavaFile(file) ? touches.files[java++]!.id : 0)),
    before(index) {
      const frame = framesBefore[index] ?? 0;
      return frame > 0 ? fileLineage(store, store.states.load(frame), ignored) : null;
    },
  };
}
