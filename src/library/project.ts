import envPaths from 'env-paths';
import { Analyser } from '../changes/analyser.ts';
import type { Change } from '../changes/types.ts';
import type { Config } from '../config/schema.ts';
import { Repository } from '../git/repository.ts';
import { JAVA_EXTENSION } from '../java/paths.ts';
import type { Readiness, Release } from '../release/types.ts';
import { reviewPatch } from '../report/changes/patch.ts';
import type { Changes, ReviewPatch } from '../report/changes/types.ts';
import type { TracedFix } from '../report/origin.ts';
import type { Tests } from '../report/tests.ts';
import type { Why } from '../report/why.ts';
import { describeChange } from './changes.ts';
import { eachChange } from './each-change.ts';
import { keptFiles } from './kept-files.ts';
import type { Knowledge, Workspace } from './knowledge.ts';
import { checkLimits } from './limits.ts';
import { requireHistory, requireReleaseCommits } from './partial-clone.ts';
import { netChange, type Selected, type SelectionOptions, select } from './selection.ts';
import { readConfig } from './settings.ts';
import type {
  ChangesOptions,
  Indexed,
  ProjectOptions,
  ReadinessOptions,
  ReleaseOptions,
  Replay,
  Risk,
  RiskOptions,
  ScoreOptions,
  Settings,
  TestsOptions,
  WhyOptions,
} from './types.ts';
import { webAddress } from './web-address.ts';

/**
 * Opens a repository. Keep the project for as long as there are questions, since it stays warm, and then close it.
 *
 *     const project = await openProject({ repo: 'path/to/clone' });
 *     const { level, reasons } = await project.pullRequest('main', 'topic');
 *     await project.close();
 */
export async function openProject(options: ProjectOptions = {}): Promise<Project> {
  return new Project(await Repository.open(options.repo ?? '.'), options);
}

/** Every call resolves its revisions afresh, so it sees whatever was fetched or committed since the last. */
export class Project {
  readonly #repository: Repository;
  readonly #workspace: Workspace;
  #settings: Settings;
  #fileConfig: Promise<Config | null> | undefined;
  #knowledge: Promise<Knowledge> | undefined;
  #closed: Promise<void> | undefined;

  constructor(repository: Repository, options: ProjectOptions) {
    const cache = options.cache || defaultCache();
    const notify = (notice: string): void => options.onNotice?.(notice);
    const kept = keptFiles(repository, cache, notify);
    const analyser = new Analyser(repository, { filters: kept.filters });
    const diffOf = ({ base, after }: Pick<Selected, 'base' | 'after'>) => repository.diff(base, after, JAVA_EXTENSION);
    this.#repository = repository;
    this.#workspace = {
      repository,
      cache,
      kept,
      analyser,
      notify,
      workers: options.workers,
      progress: (progress) => options.onProgress?.(progress),
      analyse: async (selected) => this.#configured(await analyser.analyse(await diffOf(selected))),
      withModel: async (selected, use) =>
        analyser.withModel(await diffOf(selected), async (model) => use(model, await this.#configured(model.change))),
      settings: async () => ({ bugs: this.#settings.bugs, config: (await this.#config()) ?? undefined }),
    };
    this.#settings = { config: options.config, bugs: options.bugs, bugsIncomplete: options.bugsIncomplete };
  }

  /** Replaces the settings for later calls. What was learned is kept while they stay the same. */
  configure(settings: Settings): void {
    this.#settings = settings;
    this.#fileConfig = undefined;
  }

  /** What really changed in a revision (default: HEAD), or in each commit of `A..B`. Needs no index. */
  changes(revisions?: string, options: ChangesOptions = {}): AsyncGenerator<Changes> {
    return eachChange(this.#workspace, revisions, options, (analysed) =>
      describeChange(this.#repository, analysed, options),
    );
  }

  /** A unified diff of what needs review in a revision (default: HEAD), or in each commit of `A..B`. Needs no index. */
  patches(revisions?: string, options: SelectionOptions = {}): AsyncGenerator<ReviewPatch> {
    return eachChange(this.#workspace, revisions, options, async ({ model, change }) => ({
      patch: await reviewPatch(change, model.files, this.#repository),
    }));
  }

  /** The tests that reach a revision (default: HEAD), or each commit of `A..B`. Needs no index. */
  async *tests(revisions?: string, options: TestsOptions = {}): AsyncGenerator<Tests> {
    checkLimits(options);
    const { describeTests } = await import('./tests.ts');
    yield* eachChange(this.#workspace, revisions, options, (analysed) =>
      describeTests(this.#workspace, analysed, options),
    );
  }

  /** How likely a revision (default: HEAD), or each commit of `A..B`, is to cause a bug, and where. */
  async *risk(revisions?: string, options: RiskOptions = {}): AsyncGenerator<Risk> {
    yield* this.#risks(await select(this.#repository, revisions, options, this.#workspace.notify), options);
  }

  /** The risk of the net change from the merge base, with that of each commit. */
  async pullRequest(base: string, head: string, options: ScoreOptions = {}): Promise<Risk> {
    const [from, to] = await this.#resolve([base, head]);
    return (await this.#risks([await netChange(this.#repository, from!, to!)], options).next()).value;
  }

  /** Which commit caused the bug that this commit fixes. */
  async origin(fix: string): Promise<TracedFix> {
    const { origin } = await import('./origin.ts');
    const [selected] = await select(this.#repository, await this.#repository.resolve(fix), {}, this.#workspace.notify);
    return origin(await this.#knowHistory(selected!.after), selected!.after);
  }

  /** The history of the method around a line, and why it ranks where it does. */
  async why(path: string, line: number, revision = 'HEAD', options: WhyOptions = {}): Promise<Why> {
    const { why } = await import('./why.ts');
    return why(await this.#knowHistory(revision), { path, line }, revision, options);
  }

  /** All production code at a tag or branch (default: the latest release), most likely to hold a bug first. */
  async release(revision?: string, options: ReleaseOptions = {}): Promise<Release> {
    const { rankRelease } = await import('../release/rank.ts');
    const knowledge = await this.#knowHistory(revision);
    const release = await knowledge.step('Ranking', (context) => rankRelease(context, { ...options, revision }));
    await requireReleaseCommits(knowledge, release);
    return release;
  }

  /** A release, with today's advice: a verdict, a test plan, open blockers and missing backports. */
  async readiness(revision?: string, options: ReadinessOptions = {}): Promise<Readiness> {
    const settings = this.#settings;
    const { readiness } = await import('./readiness.ts');
    return readiness(await this.#knowHistory(revision), settings, { ...options, revision });
  }

  /** How well the scores would have worked on this repository's own commits and releases. */
  async evaluate(revision = 'HEAD'): Promise<Replay> {
    const { evaluate } = await import('./evaluate.ts');
    return evaluate(await this.#knowHistory(revision), await this.#repository.resolve(revision));
  }

  /** Builds or extends the index, which other calls do when they need it. An aborted run keeps what it has done. */
  async index(revisions: string | string[] = 'HEAD', options: { signal?: AbortSignal } = {}): Promise<Indexed> {
    const { index } = await import('./indexing.ts');
    return index(await this.#know(), await this.#resolve([revisions].flat()), options.signal);
  }

  /** How many commits `index` would add. */
  async unindexed(revisions: string | string[] = 'HEAD'): Promise<number> {
    return (await (await this.#know()).history()).unindexed(await this.#resolve([revisions].flat()));
  }

  /** The repository's page on GitHub or GitLab, by its `origin` remote, for links in reports. */
  webAddress(): Promise<string | null> {
    return webAddress(this.#repository);
  }

  close(): Promise<void> {
    this.#closed ??= this.#close();
    return this.#closed;
  }

  async #close(): Promise<void> {
    try {
      await (await this.#knowledge)?.close();
    } finally {
      await this.#repository.close();
    }
  }

  async #config(): Promise<Config | null> {
    if (this.#settings.config) return this.#settings.config;
    this.#fileConfig ??= readConfig(this.#repository);
    return this.#fileConfig;
  }

  async #configured(change: Change): Promise<Change> {
    const config = await this.#config();
    return config ? (await import('../changes/configured.ts')).configured(config)(change) : change;
  }

  async #resolve(revisions: string[]): Promise<string[]> {
    const ids: string[] = [];
    for (const revision of revisions) ids.push(await this.#repository.resolve(revision));
    return ids;
  }

  async *#risks(selected: Selected[], options: ScoreOptions): AsyncGenerator<Risk> {
    const { risks } = await import('./risk.ts');
    // The work for a first commit has no history to index.
    const isFirst = selected.some(({ kind, base }) => kind === 'work' && !base);
    yield* risks(await this.#know(), selected, isFirst ? { ...options, history: false } : options);
  }

  /** For the calls whose whole answer comes from earlier commits. */
  async #knowHistory(revision: string | undefined): Promise<Knowledge> {
    const knowledge = await this.#know();
    await requireHistory(knowledge, revision);
    return knowledge;
  }

  /** The index and the models load here and in each call's own import, so that `changes` starts without them. */
  #know(): Promise<Knowledge> {
    this.#knowledge ??= import('./knowledge.ts').then(({ Knowledge }) => new Knowledge(this.#workspace));
    return this.#knowledge;
  }
}

function defaultCache(): string {
  return process.env.FORESHOCK_CACHE || envPaths('foreshock', { suffix: '' }).cache;
}
