import { debuglog } from 'node:util';
import type { FileDiff, ObjectStore, TreeDiff } from '../git/types.ts';
import type { SourceFile } from '../java/source-file.ts';
import { GeneratedAttribute } from './attributes.ts';
import { categorise, changesModeOnly, type Input } from './categorise.ts';
import { fileKind } from './file-kinds.ts';
import { SourceCache } from './sources/source-cache.ts';
import { Surroundings } from './sources/surroundings.ts';
import { TreeIndex } from './sources/tree-index.ts';
import type { Change, Gap } from './types.ts';

/** Tokens of both versions of the changed files, about 50 MB of source. Files past it are plain adds and deletes. */
export const TOKEN_BUDGET = 6_000_000;
const READ_AT_ONCE = 64;

/**
 * Works out what really changed between two trees. The result depends on the trees alone; the caches only make
 * consecutive commits cheap.
 */
export class Analyser {
  readonly #objects: ObjectStore;
  readonly #budget: number;
  readonly #sources: SourceCache;
  readonly #index: TreeIndex;
  readonly #generated: GeneratedAttribute;
  #latest: Promise<unknown> = Promise.resolve();

  constructor(objects: ObjectStore, budget: number = TOKEN_BUDGET) {
    this.#objects = objects;
    this.#budget = budget;
    this.#sources = new SourceCache(objects);
    this.#index = new TreeIndex(objects);
    this.#generated = new GeneratedAttribute(objects);
  }

  /** Calls may overlap. They run in turn, since the index holds one tree at a time. */
  analyse(diff: TreeDiff): Promise<Change> {
    const result = this.#latest.then(() => this.#analyse(diff));
    this.#latest = result.catch(() => {});
    return result;
  }

  async #analyse(diff: TreeDiff): Promise<Change> {
    const inputs: Input[] = [];
    let spent = 0;
    for (let at = 0; at < diff.files.length; at += READ_AT_ONCE) {
      const batch = diff.files
        .slice(at, at + READ_AT_ONCE)
        .map((file) => this.#read(diff, file, spent <= this.#budget));
      for (const input of await Promise.all(batch)) {
        const wasWithin = spent <= this.#budget;
        spent += (input.before?.tokenCount ?? 0) + (input.after?.tokenCount ?? 0);
        const over = isJava(input.diff) && (!wasWithin || spent > this.#budget);
        inputs.push(over ? unread(input, 'budget') : input);
      }
    }
    try {
      return await this.#categorise(diff, inputs);
    } catch (error) {
      // A history cannot skip a commit, so a fault of ours on odd code costs its discounts and nothing more.
      if (!(error instanceof TypeError || error instanceof RangeError)) throw error;
      debuglog('foreshock')('analysis of %s failed: %o', diff.after, error);
      return this.#categorise(
        diff,
        inputs.map((input) => (isJava(input.diff) ? unread(input, 'failed') : input)),
      );
    }
  }

  #categorise(diff: TreeDiff, inputs: readonly Input[]): Promise<Change> {
    const analysed = new Set(inputs.flatMap(({ after }) => after?.path ?? []));
    return categorise(inputs, new Surroundings(this.#objects, this.#sources, this.#index, diff, analysed));
  }

  async #read(trees: TreeDiff, diff: FileDiff, affordable: boolean): Promise<Input> {
    const path = pathOf(diff);
    if (!isJava(diff) || !affordable || changesModeOnly(diff))
      return { diff, kind: fileKind(path), before: null, after: null, gap: null };
    const reading = diff.before ? this.#sources.read(diff.before) : undefined;
    const [before, after, generated] = await Promise.all([
      reading ?? null,
      diff.after && this.#sources.read(diff.after, reading),
      this.#generated.of(diff.after ? trees.after : trees.before!, path),
    ]);
    const files = [after, before].filter((file): file is SourceFile => typeof file === 'object' && file !== null);
    const kind = fileKind(path, files[0]?.source, generated);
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

function isJava(diff: FileDiff): boolean {
  return pathOf(diff).endsWith('.java');
}
