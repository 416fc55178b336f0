import { DEFAULT_CONFIG } from '../../config/defaults.ts';
import { salvageConfig } from '../../config/salvage.ts';
import type { Config } from '../../config/schema.ts';
import { Repository } from '../../git/repository.ts';
import { indexDirectory, lockIndex } from '../../history/store/directory.ts';
import { Project } from '../../library/project.ts';
import { configFileAt, readHeadFile } from '../../library/settings.ts';
import type { BugRecord } from '../../trackers/types.ts';
import type { Folder } from '../disk/folders.ts';
import type { Order } from './orders.ts';
import { TrackerFile } from './tracker-file.ts';

/** So many commits are indexed on the spot, in a few seconds. More are left to the indexers. */
const INLINE_COMMITS = 300;
const LOCK_PATIENCE_MS = 3000;
const NO_RECORDS: readonly BugRecord[] = [];

/** A clone's project, kept warm between orders, with the settings of its default branch. */
export class OpenClone {
  readonly repository: Repository;
  readonly project: Project;
  config: Config = DEFAULT_CONFIG;
  /** The tip of the default branch. Null if it was renamed after the event, or has no commits. */
  trunk: string | null = null;
  /** What people should know about the present order's result. */
  notes = new Set<string>();
  /** When the tracker was last asked, or null. */
  syncedAt: number | null = null;
  readonly #index: string;
  readonly #tracker: TrackerFile;

  private constructor(repository: Repository, { cache }: Folder) {
    this.repository = repository;
    this.project = new Project(repository, { cache, bugs: NO_RECORDS, onNotice: (notice) => this.notes.add(notice) });
    this.#index = indexDirectory(repository, cache);
    this.#tracker = new TrackerFile(cache);
  }

  static async open(folder: Folder): Promise<OpenClone> {
    return new OpenClone(await Repository.open(folder.git), folder);
  }

  /** Only the default branch configures, so that a pull request cannot soften its own check. */
  async configure({ repository, sharedConfig }: Order): Promise<void> {
    // Not by HEAD, which another job's fetch may point at a name that is out of date.
    this.trunk = await this.repository.tryResolve(`refs/heads/${repository.defaultBranch}`);
    const own = await configFileAt(this.repository, this.trunk ?? 'HEAD');
    const { config, mistakes } = salvageConfig(own ?? sharedConfig, own ? '' : " of the owner's `.github` repository");
    const synced = await this.#tracker.read();
    this.config = config;
    this.syncedAt = synced?.at ?? null;
    this.notes = new Set([...mistakes, ...(synced?.problem ? [synced.problem] : [])]);
    this.project.configure({
      config: this.config,
      bugs: synced?.snapshot?.records ?? NO_RECORDS,
      bugsIncomplete: Boolean(synced?.problem),
    });
  }

  async syncTracker(order: Order, signal?: AbortSignal): Promise<void> {
    const readFile = (path: string) => readHeadFile(this.repository, path);
    await this.#tracker.sync(this.config, { environment: order.environment, readFile }, signal);
    await this.configure(order);
  }

  /** Whether the index can reach these commits in moments. It cannot while an indexer is writing much else to it. */
  async isNearlyIndexed(commits: string[]): Promise<boolean> {
    if ((await this.project.unindexed(commits)) > INLINE_COMMITS) return false;
    const patience = AbortSignal.timeout(LOCK_PATIENCE_MS);
    try {
      const unlock = await lockIndex(this.#index, patience);
      await unlock();
      return true;
    } catch (error) {
      if (patience.aborted) return false;
      throw error;
    }
  }

  /** The commits of all branches and tags. */
  async tips(): Promise<string[]> {
    const refs = [...(await this.repository.branches()), ...(await this.repository.tags())];
    return [...new Set(refs.map(({ commit }) => commit))];
  }

  close(): Promise<void> {
    return this.project.close();
  }
}
