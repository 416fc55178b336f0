import { Analyser } from '../../changes/analyser.ts';
import { unpatched } from '../../git/diff-output.ts';
import { isRegularFile } from '../../git/modes.ts';
import type { Repository } from '../../git/repository.ts';
import type { FileDiff, Patch, TreeDiff } from '../../git/types.ts';
import { isJavaFile, JAVA_EXTENSION } from '../../java/paths.ts';
import { packChange } from '../store/change-codec.ts';
import { carryLines } from './carried-lines.ts';
import { digestChange } from './digest.ts';
import { readMerge } from './merge-step.ts';
import { ReadAheadStore } from './read-ahead.ts';
import { repairsIn } from './repairs.ts';
import type { CommitStep, MergeStep, Settings, Step, StepRequest } from './types.ts';

/** Git works on this many commits at a time, ahead of the analysis. */
const WINDOW = 32;
const SETTINGS: Readonly<Record<string, keyof Settings>> = {
  '.mailmap': 'mailmap',
  '.git-blame-ignore-revs': 'ignoreRevs',
};

/** Turns commits into steps. It is fastest on consecutive commits, whose files the analysis still holds. */
export class StepReader {
  readonly #repository: Repository;
  readonly #objects: ReadAheadStore;
  readonly #analyser: Analyser;

  /** A lent analyser reads blobs by itself, so the steps will not tell which unchanged files were missing. */
  constructor(repository: Repository, analyser?: Analyser) {
    this.#repository = repository;
    this.#objects = new ReadAheadStore(repository);
    this.#analyser = analyser ?? new Analyser(this.#objects);
  }

  async *read(commits: readonly StepRequest[]): AsyncGenerator<Step> {
    let next = this.#readAhead(commits.slice(0, WINDOW));
    try {
      for (let start = 0; start < commits.length; start += WINDOW) {
        const diffs = await next;
        next = this.#readAhead(commits.slice(start + WINDOW, start + 2 * WINDOW));
        // A failure is reported when its turn comes.
        next.catch(() => {});
        for (const [offset, diff] of diffs.entries()) {
          const commit = commits[start + offset]!;
          yield await (commit.parents.length > 1 ? this.#mergeStep(commit, diff.files) : this.#commitStep(diff));
        }
      }
    } finally {
      // Otherwise it could ask git for more after the repository has closed.
      await next.catch(() => {});
    }
  }

  /** Requests go out together, because waking git costs more than most of its answers. */
  async #readAhead(commits: readonly StepRequest[]): Promise<(TreeDiff & Patch)[]> {
    const diffs = await Promise.all(commits.map((commit) => this.#diff(commit)));
    await this.#objects.expect(diffs);
    return diffs;
  }

  async #diff({ id, parents }: StepRequest): Promise<TreeDiff & Patch> {
    const before = parents[0] ?? null;
    if (parents.length < 2) return this.#repository.diff(before, id, JAVA_EXTENSION);
    return { before, after: id, ...unpatched(await this.#repository.changedFiles(before, id)) };
  }

  async #commitStep(diff: TreeDiff & Patch): Promise<CommitStep> {
    const analysis = await this.#analyser.inspect(diff, 'production');
    const { change } = analysis;
    const digest = digestChange(change);
    carryLines(analysis, digest.files);
    const repairs = repairsIn(analysis, digest.files);
    this.#objects.forget(diff);
    return {
      merge: false,
      ...digest,
      packed: packChange(change),
      repairs: repairs.length > 0 ? JSON.stringify(repairs) : null,
      pure: change.pure,
      incomplete: change.gaps.some((gap) => gap.reason === 'missing'),
      fileCount: change.files.length,
      patchId: diff.patchId,
      settings: settingsOf(diff.files),
      missing: await this.#missing(diff.files),
    };
  }

  async #mergeStep(merge: StepRequest, changed: FileDiff[]): Promise<MergeStep> {
    const files = await readMerge(this.#repository, merge, changed);
    return {
      merge: true,
      ...files,
      settings: settingsOf(changed),
      missing: await this.#missing([...files.combined.flat(), ...changed.filter(isMailmap)]),
    };
  }

  async #missing(files: FileDiff[]): Promise<string[]> {
    const undiffed = files.filter((file) => !file.hunks && (isJavaFile(file) || isMailmap(file)));
    const blobs = undiffed.flatMap(({ before, after }) => [before?.blob ?? [], after?.blob ?? []].flat());
    await Promise.all(blobs.map(async (id) => (await this.#repository.hasObject(id)) || this.#objects.noteMissing(id)));
    return this.#objects.takeMissing();
  }
}

function isMailmap(file: FileDiff): boolean {
  return file.after?.path === '.mailmap' && isRegularFile(file.after);
}

function settingsOf(files: FileDiff[]): Settings {
  const settings: Settings = {};
  for (const { before, after } of files) {
    const version = (after ?? before)!;
    if (!isRegularFile(version) || !Object.hasOwn(SETTINGS, version.path)) continue;
    settings[SETTINGS[version.path]!] = after?.blob ?? null;
  }
  return settings;
}
