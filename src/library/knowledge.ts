import type { Analyser } from '../changes/analyser.ts';
import type { ChangeModel } from '../changes/model.ts';
import type { Change } from '../changes/types.ts';
import { DEFAULT_CONFIG } from '../config/defaults.ts';
import type { Repository } from '../git/repository.ts';
import { openBugs } from '../history/bugs/bugs.ts';
import { openHistory } from '../history/history.ts';
import type { History } from '../history/types.ts';
import type { ReleaseContext } from '../release/context.ts';
import { riskContext } from '../risk/context.ts';
import { count } from '../words.ts';
import { readBugExport, syncBugRecords } from './bug-records.ts';
import type { KeptFiles } from './kept-files.ts';
import { DEEPEN, noticeNoJava, type Selected } from './selection.ts';
import type { Progress, Settings } from './types.ts';

/** What a project lends to its calls. */
export interface Workspace {
  repository: Repository;
  cache: string;
  kept: KeptFiles;
  analyser: Analyser;
  workers: number | undefined;
  progress(progress: Progress): void;
  notify(notice: string): void;
  analyse(selected: Pick<Selected, 'base' | 'after'>): Promise<Change>;
  /** Lends the live model, and its change under the `ignore` and `tests` settings. */
  withModel<Result>(
    selected: Pick<Selected, 'base' | 'after'>,
    use: (model: ChangeModel, change: Change) => Promise<Result>,
  ): Promise<Result>;
  settings(): Promise<Settings>;
}

interface Context extends ReleaseContext {
  /** The sync that gave the records stopped early. */
  syncIncomplete: boolean;
}

/** Holds a repository's index, and what was learned from it under the present settings. */
export class Knowledge {
  readonly workspace: Workspace;
  #history: Promise<History> | undefined;
  #learned: { config: string; bugs: Settings['bugs']; context: Promise<Context> } | undefined;

  constructor(workspace: Workspace) {
    this.workspace = workspace;
  }

  history(): Promise<History> {
    const { repository, cache, workers, progress, analyser } = this.workspace;
    this.#history ??= openHistory(repository, {
      cache,
      workers,
      analyser,
      onProgress: (done) => progress({ task: 'Indexing commits', ...done }),
    }).catch((error) => {
      this.#history = undefined;
      throw error;
    });
    return this.#history;
  }

  async context(): Promise<Context> {
    const { config = DEFAULT_CONFIG, bugs } = await this.workspace.settings();
    const key = JSON.stringify(config);
    if (this.#learned?.config !== key || this.#learned.bugs !== bugs) {
      const context = this.#open(config, bugs).catch((error) => {
        this.#learned = undefined;
        throw error;
      });
      this.#learned = { config: key, bugs, context };
    }
    return this.#learned.context;
  }

  /** Extends the index to the commits, says what the clone lacks, and gives the number of commits added. */
  async index(commits: string[], signal?: AbortSignal): Promise<number> {
    // A bad tracker export should be refused before a long index, not after it.
    const { history } = await this.context();
    const added = await history.index(commits, { signal });
    const { shallow, blobs } = history.missing();
    if (shallow) this.workspace.notify(`This clone is shallow, so older changes and fixes are unknown. ${DEEPEN}`);
    if (blobs > 0) {
      const advice = 'A clone made without `--filter` gives the full answer.';
      this.workspace.notify(`This clone lacks ${count(blobs, 'version')} of files that the analysis reads. ${advice}`);
    }
    if (commits.length > 0 && !history.commits.some(({ patchId }) => patchId !== null)) {
      await noticeNoJava(history.repository, commits.at(-1)!, this.workspace.notify);
    }
    return added;
  }

  /** Does work that may take a while, and that has no progress of its own to report. */
  async step<Result>(task: string, work: (context: Context) => Promise<Result>): Promise<Result> {
    const context = await this.context();
    this.workspace.progress({ task, done: 0, total: 1 });
    try {
      return await work(context);
    } finally {
      this.workspace.progress({ task, done: 1, total: 1 });
    }
  }

  async close(): Promise<void> {
    await (await this.#history?.catch(() => null))?.close();
  }

  async #open(config: typeof DEFAULT_CONFIG, source: Settings['bugs']): Promise<Context> {
    const history = await this.history();
    const { records, incomplete } =
      source == null
        ? await syncBugRecords(history, config, this.workspace.notify)
        : { records: typeof source === 'string' ? await readBugExport(source, config) : source, incomplete: false };
    const bugs = openBugs(history, { records, config });
    const risk = riskContext(history, bugs, { config, analyser: this.workspace.analyser });
    return { history, bugs, risk, config, records, syncIncomplete: incomplete };
  }
}
