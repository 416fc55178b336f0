import { debuglog } from 'node:util';
import { fileKind } from '../builds/file-kinds.ts';
import { isRegularFile } from '../git/modes.ts';
import type { FileDiff, ObjectStore, TreeDiff } from '../git/types.ts';
import { isJavaFile } from '../java/paths.ts';
import type { SourceFile } from '../java/source-file.ts';
import type { FilterCaches } from '../references/filter-cache.ts';
import { SourceCache, type Unreadable } from '../references/source-cache.ts';
import { Surroundings } from '../references/surroundings.ts';
import { TreeIndex } from '../references/tree-index.ts';
import { GeneratedAttribute } from './attributes.ts';
import { categorise, changesModeOnly, type Input, type Scope } from './categorise.ts';
import type { FilePair } from './matching/types.ts';
import type { ChangeModel } from './model.ts';
import { withSignals } from './signals/signals.ts';
import type { Change, Gap } from './types.ts';

/** Tokens of both versions of the changed files, about 50 MB of source. Files past it are plain adds and deletes. */
const TOKEN_BUDGET = 6_000_000;
const READ_AT_ONCE = 64;

interface AnalyserOptions {
  budget?: number;
  filters?: FilterCaches;
}

export interface Analysis {
  change: Change;
  /** Parallel to `change.files`. Null where a version was not read. */
  sources: readonly FilePair[];
}

/**
 * Works out what really changed between two trees. The result depends on the trees alone; the caches only make
 * consecutive commits cheap.
 */
export class Analyser {
  readonly #budget: number;
  readonly #sources: SourceCache;
  readonly #index: TreeIndex;
  readonly #generated: GeneratedAttribute;
  #latest: Promise<unknown> = Promise.resolve();

  constructor(objects: ObjectStore, { budget = TOKEN_BUDGET, filters }: AnalyserOptions = {}) {
    this.#budget = budget;
    this.#sources = new SourceCache(objects);
    this.#index = new TreeIndex(objects, filters);
    this.#generated = new GeneratedAttribute(objects);
  }

  async analyse(diff: TreeDiff): Promise<Change> {
    return (await this.inspect(diff)).change;
  }

  inspect(diff: TreeDiff, scope: Scope = 'all'): Promise<Analysis> {
    return this.#inTurn(async () => {
      const model = await this.#analyse(diff, scope);
      const change = withSignals(model);
      this.#release(model);
      return { change, sources: model.files };
    });
  }

  /**
   * Lends the live model of a change to `use`. Other calls wait until it is done, so `use` must not wait for this
   * analyser itself, and must not keep the model.
   */
  withModel<Result>(diff: TreeDiff, use: (model: ChangeModel) => Result | Promise<Result>): Promise<Result> {
    return this.#inTurn(async () => {
      // The analysis alone lists no tree for a change without Java.
      await this.#index.moveTo(diff.before);
      const model = await this.#analyse(diff, 'all');
      try {
        return await use(model);
      } finally {
        this.#release(model);
      }
    });
  }

  #release({ files, surroundings }: ChangeModel): void {
    this.#sources.release([...surroundings.read(), ...files.flatMap(({ before, after }) => [before, after])]);
  }

  /** Calls may overlap. They run in turn, since the index holds one tree at a time. */
  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#latest.then(work);
    this.#latest = result.catch(() => {});
    return result;
  }

  async #analyse(diff: TreeDiff, scope: Scope): Promise<ChangeModel> {
    const isGenerated = await this.#enter(diff);
    const inputs: Input[] = [];
    let spent = 0;
    for (let at = 0; at < diff.files.length; at += READ_AT_ONCE) {
      const batch = diff.files
        .slice(at, at + READ_AT_ONCE)
        .map((file) => this.#read(file, isGenerated, spent <= this.#budget));
      for (const input of await Promise.all(batch)) {
        const wasWithin = spent <= this.#budget;
        spent += (input.before?.tokenCount ?? 0) + (input.after?.tokenCount ?? 0);
        const over = isJavaFile(input.diff) && (!wasWithin || spent > this.#budget);
        inputs.push(over ? unread(input, 'budget') : input);
      }
    }
    try {
      return await this.#categorise(diff, scope, inputs);
    } catch (error) {
      // A history cannot skip a commit, so a fault of ours on odd code costs its discounts and nothing more.
      if (!(error instanceof TypeError || error instanceof RangeError)) throw error;
      debuglog('foreshock')('analysis of %s failed: %o', diff.after, error);
      return this.#categorise(
        diff,
        scope,
        inputs.map((input) => (isJavaFile(input.diff) ? unread(input, 'failed') : input)),
      );
    }
  }

  /** Brings the index to the new tree. A deleted file goes by the attributes of the old one. */
  async #enter(diff: TreeDiff): Promise<(file: FileDiff) => boolean | undefined> {
    if (!diff.files.some(isJavaFile)) {
      this.#index.follow(diff);
      return () => undefined;
    }
    await this.#index.moveTo(diff.before);
    const old = await this.#generated.under(this.#index.named('.gitattributes'));
    this.#index.follow(diff);
    const current = await this.#generated.under(this.#index.named('.gitattributes'));
    return ({ before, after }) => (after ? current(after.path) : old(before!.path));
  }

  async #categorise(diff: TreeDiff, scope: Scope, inputs: readonly Input[]): Promise<ChangeModel> {
    const analysed = new Set(inputs.map(({ after }) => after?.path));
    const surroundings = new Surroundings(this.#sources, this.#index, analysed);
    return { ...(await categorise(inputs, surroundings, scope)), diff, tree: this.#index };
  }

  async #read(
    diff: FileDiff,
    isGenerated: (file: FileDiff) => boolean | undefined,
    affordable: boolean,
  ): Promise<Input> {
    const path = pathOf(diff);
    // A submodule or a link may bring in any code.
    if (!isRegularFile((diff.after ?? diff.before)!))
      return {
        diff,
        kind: fileKind(path) === 'documentation' ? 'other' : 'source',
        before: null,
        after: null,
        gap: null,
      };
    if (!isJavaFile(diff) || !affordable || changesModeOnly(diff))
      return { diff, kind: fileKind(path), before: null, after: null, gap: null };
    const before = diff.before && (await this.#sources.read(diff.before));
    const after = diff.after && (await this.#sources.read(diff.after, readable(before)));
    const kind = fileKind(path, (readable(after) ?? readable(before))?.source, isGenerated(diff));
    // The lines of a Git LFS pointer say nothing of the code that it stands for.
    if (before === 'missing' || after === 'missing')
      return { diff: { ...diff, hunks: null }, kind, before: null, after: null, gap: 'missing' };
    if (typeof before !== 'string' && typeof after !== 'string' && diff.hunks)
      return { diff, kind, before, after, gap: null };
    // Git gives no hunks for what it takes to be binary, such as UTF-16.
    const gap: Gap['reason'] = [before, after].find((file) => typeof file === 'string') ?? 'syntax';
    return { diff, kind, before: null, after: null, gap };
  }
}

function unread({ diff }: Input, gap: Gap['reason']): Input {
  return { diff, kind: fileKind(pathOf(diff)), before: null, after: null, gap };
}

function pathOf({ before, after }: FileDiff): string {
  return (after ?? before)!.path;
}

function readable(file: SourceFile | Unreadable | null): SourceFile | undefined {
  return file && typeof file !== 'string' ? file : undefined;
}
