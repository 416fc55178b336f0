import { UserError } from '../errors.ts';
import { number } from '../words.ts';
import { Analysts } from './analysis/analysts.ts';
import type { Order, Report, Work } from './analysis/orders.ts';
import { fetchClone, isCloned, type Wanted } from './disk/clone.ts';
import { type Folder, Folders, folderOf } from './disk/folders.ts';
import type { Snapshots } from './disk/snapshots.ts';
import { Errands } from './errands.ts';
import type { Access, GitHub } from './github/access.ts';
import { Later } from './later.ts';
import type { Logger } from './log.ts';
import type { Metrics } from './metrics.ts';
import type { Settings } from './settings.ts';
import type { Records } from './store/records.ts';
import { logged, type Repository, type RepositoryKey } from './tasks.ts';
import { dropStaleRecords, variablesFor } from './tracker-access.ts';
import { Turns } from './turns.ts';

const MEGABYTE = 1024 * 1024;
const FIRST_CLONES = 4;
/** Installations take one at a time, so a repository that somebody is waiting for finds the other free. */
const INDEXERS = 2;
const OPEN_PROJECTS = 8;

interface Surroundings {
  settings: Settings;
  github: GitHub;
  records: Records;
  snapshots: Snapshots | null;
  metrics: Metrics;
  log: Logger;
}

/** One worker's clones, indexes and analysts. */
export class Workspace {
  readonly #around: Surroundings;
  readonly #folders: Folders;
  readonly #checkers: Analysts;
  readonly #indexers: Analysts;
  readonly #cloning = new Errands(Turns.elastic(FIRST_CLONES));
  readonly #refreshing = new Errands(new Turns(INDEXERS));
  readonly #checking: Turns;
  readonly #closing = new AbortController();

  constructor(around: Surroundings) {
    this.#around = around;
    const { DATA_DIR, ANALYSTS, ANALYSIS_MEMORY_MB: megabytes, CHECK_SECONDS, INDEX_SECONDS } = around.settings;
    const quick = { processes: ANALYSTS, projects: OPEN_PROJECTS, seconds: CHECK_SECONDS, niceness: 5 };
    const slow = { processes: INDEXERS, projects: 1, seconds: INDEX_SECONDS, niceness: 15, idleSeconds: 60 };
    this.#checkers = new Analysts({ ...quick, megabytes });
    this.#checking = new Turns(ANALYSTS);
    this.#indexers = new Analysts({ ...slow, megabytes });
    this.#folders = new Folders(DATA_DIR, (folder) => {
      this.#checkers.drop(folder);
      this.#indexers.drop(folder);
    });
    this.#checkers.warmUp();
  }

  /** Fetches, then runs `work` on the folder. A first clone that takes a while puts the job off. */
  withClone<Result>(access: Access, wanted: Wanted, work: (folder: Folder) => Promise<Result>): Promise<Result> {
    const { repository } = access;
    return this.#use(repository, async (folder) => {
      if (!isCloned(folder)) await this.#cloning.finishOrLater(repository, () => this.#clone(repository));
      // What the analysis will need is got ready while git waits for the network.
      const ready = this.#checkers.wouldOpen(folder) ? this.#rehearse(access, folder) : access.sharedConfig();
      const settled = ready.catch(() => {});
      // A failed fetch waits for it too, or the folder could be evicted under an analyst.
      await this.#fetch(folder, access, wanted).finally(() => settled);
      return work(folder);
    });
  }

  /** Whatever needs an index that takes a while to build puts the job off. */
  async analyse(access: Access, folder: Folder, work: Work): Promise<Report['check']> {
    const order = await this.#order(access, folder, work);
    const refresh = () => this.#refresh(access.repository);
    let report = await this.#check(order);
    if (report.refresh === 'before') {
      await this.#refreshing.finishOrLater(access.repository, refresh);
      report = await this.#check(order);
    }
    if (report.refresh === 'before') throw new Later(5, 'The index is behind');
    if (report.refresh === 'after') this.#refreshing.start(access.repository, refresh);
    return report.check;
  }

  /** Clones and indexes, however long that takes. */
  prepare(repository: Repository): Promise<void> {
    return this.#use(repository, async () => {
      await this.#cloning.finish(repository, () => this.#clone(repository));
      await this.#refreshing.finish(repository, () => this.#refresh(repository));
    });
  }

  /** Removes what was uninstalled, and what does not fit. */
  async tidy(): Promise<void> {
    const { records, settings, metrics } = this.#around;
    await this.#folders.sweep(() => records.repositories());
    metrics.diskBytes.set(await this.#folders.evict(settings.DISK_LIMIT_MB * MEGABYTE));
  }

  /** For the start, since only then can an owner have lost access to a tracker. */
  async dropAllStaleRecords(): Promise<void> {
    const { DATA_DIR } = this.#around.settings;
    for (const key of await this.#folders.list()) await this.#dropStaleRecords(key, folderOf(DATA_DIR, key));
  }

  /** An index that is cut short resumes at the next start. */
  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.all([this.#checkers.close(), this.#indexers.close()]);
    await Promise.all([this.#cloning.settled(), this.#refreshing.settled()]);
  }

  async #use<Result>(repository: Repository, work: (folder: Folder) => Promise<Result>): Promise<Result> {
    const limit = this.#around.settings.MAX_REPOSITORY_MB;
    if (repository.kilobytes > limit * 1024) {
      const message = `The repository is larger than ${number(limit)} MB.`;
      throw new UserError('repository-limit', message, 'Whoever runs Foreshock can raise MAX_REPOSITORY_MB.');
    }
    await this.#around.records.remember(repository);
    return this.#folders.use(repository, work);
  }

  async #check(order: Order): Promise<Report> {
    const { kind } = order.work;
    const stop = this.#around.metrics.analyses.startTimer({ kind });
    return this.#askChecker(order).finally(() => {
      const ms = Math.round(stop() * 1000);
      this.#around.log.info({ ...logged(order.repository), kind, ms }, 'Analysis ended');
    });
  }

  async #rehearse(access: Access, folder: Folder): Promise<void> {
    await this.#askChecker(await this.#order(access, folder, { kind: 'rehearse' }));
  }

  #askChecker(order: Order): Promise<Report> {
    return this.#checking.run(order.repository.installation, () => this.#checkers.run(order));
  }

  #fetch(folder: Folder, access: Access, wanted: Wanted): Promise<void> {
    const stallSeconds = this.#around.settings.STALL_SECONDS;
    return fetchClone(folder, access, wanted, { signal: this.#closing.signal, stallSeconds });
  }

  #clone(repository: Repository): Promise<void> {
    return this.#errand(repository, 'clone', async (access, folder) => {
      await this.#around.snapshots
        ?.restore(repository, folder)
        .catch(this.#warn(repository, 'No snapshot was restored'));
      await this.#fetch(folder, access, {});
    });
  }

  #refresh(repository: Repository): Promise<void> {
    const { snapshots, records } = this.#around;
    return this.#errand(repository, 'index', async (access, folder) => {
      await this.#indexers.run(await this.#order(access, folder, { kind: 'refresh' }));
      // A check that fails in the same way will say why.
      await this.#rehearse(access, folder).catch(() => {});
      await snapshots?.save(repository, folder).catch(this.#warn(repository, 'No snapshot was saved'));
      // It may have been uninstalled meanwhile.
      if (!(await records.has(repository))) await snapshots?.remove(repository.installation, [repository.id]);
    });
  }

  /** An errand may have waited its turn for long, so it gets a token and holds the folder by itself. */
  async #errand(repository: Repository, errand: string, work: (access: Access, folder: Folder) => Promise<void>) {
    this.#closing.signal.throwIfAborted();
    // It may have been uninstalled during the wait, and must not get its folder back.
    if (!(await this.#around.records.has(repository))) return;
    const started = Date.now();
    try {
      const access = await this.#around.github.access(repository);
      await this.#folders.use(repository, (folder) => work(access, folder));
      this.#around.log.info({ ...logged(repository), errand, ms: Date.now() - started }, 'Errand done');
    } catch (error) {
      if (!this.#closing.signal.aborted) this.#warn(repository, 'Errand failed')(error);
      throw error;
    } finally {
      // An uninstall can also overtake the errand, which would leave the folder until the next sweep.
      const installed = await this.#around.records.has(repository).catch(() => true);
      if (!installed) await this.#folders.remove(repository);
    }
  }

  async #order(access: Access, folder: Folder, work: Work): Promise<Order> {
    const { repository, owner, token } = access;
    await this.#dropStaleRecords(repository, folder, owner);
    const { GITHUB_API_URL, trackerVariables } = this.#around.settings;
    const environment = {
      ...variablesFor(owner, trackerVariables),
      GITHUB_API_URL,
      GITHUB_REPOSITORY: repository.name,
      GITHUB_TOKEN: token,
    };
    return { work, folder, repository, environment, sharedConfig: await access.sharedConfig() };
  }

  async #dropStaleRecords(key: RepositoryKey, folder: Folder, owner?: string): Promise<void> {
    const { settings, snapshots, log } = this.#around;
    if (!(await dropStaleRecords(folder, settings.trackerVariables, owner))) return;
    // One that stays is harmless, since what is restored passes through here too.
    await snapshots?.discard(key, folder).catch((err) => log.warn({ err }, 'A snapshot was not deleted'));
  }

  #warn(repository: Repository, message: string): (err: unknown) => void {
    return (err) => this.#around.log.warn({ err, ...logged(repository) }, message);
  }
}
