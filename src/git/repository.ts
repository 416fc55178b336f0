import { readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { UserError } from '../errors.ts';
import { Differ } from './differ.ts';
import { isLfsPointer } from './lfs.ts';
import { type Location, locate } from './location.ts';
import { readLog } from './log.ts';
import { isObjectId, ObjectReader, objectId } from './objects.ts';
import { GitError, gitRecords, noneOnStatusOne } from './process.ts';
import { readRefs } from './refs.ts';
import type { Commit, FileDiff, FileVersion, ObjectStore, Patch, Range, Ref, TreeDiff, TreeEntry } from './types.ts';
import { type Work, writeWorkTree } from './uncommitted.ts';

/**
 * Reads a repository without writing to it or running anything that it configures. Only `resolve`, `tryResolve` and
 * `range` take a user's text; every other method takes full ids. Call `close` when done.
 */
export class Repository implements ObjectStore {
  readonly location: Location;
  readonly #objects: ObjectReader;
  readonly #differ: Differ;

  /** For worker threads, which share the location of an open repository. Elsewhere, use `open`. */
  constructor(location: Location) {
    this.location = location;
    this.#objects = new ObjectReader(location);
    this.#differ = new Differ(location, this.#objects);
  }

  /** Takes a work tree, any directory inside one, or a bare repository. */
  static async open(directory: string): Promise<Repository> {
    const repository = new Repository(await locate(directory));
    if (!repository.location.onlyCommitted || !(await repository.#isEmpty())) return repository;
    await repository.close();
    throw repository.#noCommits();
  }

  /** The id of the commit that a branch, tag, hash or other revision names, or null. */
  async tryResolve(revision: string): Promise<string | null> {
    if (/^[-^]|^$|[\0\n]/.test(revision)) return null;
    // A full id needs no process. Starting one costs the more, the more memory this one holds.
    if (isObjectId(revision) && (await this.#objects.read(revision).catch(() => null))?.type === 'commit')
      return revision;
    // In `:/text`, a suffix would become part of the text.
    const commit = revision.startsWith(':/') ? revision : `${revision}^{commit}`;
    try {
      const ids = await gitRecords(this.location.inPlace, ['rev-parse', '--verify', '--quiet', commit]);
      return ids[0] ?? null;
    } catch (error) {
      if (error instanceof GitError) return null;
      throw error;
    }
  }

  async resolve(revision: string): Promise<string> {
    const id = await this.tryResolve(revision);
    if (id) return id;
    if (await this.#isEmpty()) throw this.#noCommits();
    const advice =
      (await this.shallowCommits()).size > 0
        ? 'This clone is shallow: run `git fetch --unshallow --tags`, or check the spelling.'
        : 'Check the spelling, or run `git fetch --tags` if it is new.';
    throw new UserError('unknown-revision', `${JSON.stringify(revision)} names no commit in this repository.`, advice);
  }

  /** Reads one revision, `A..B`, or `A...B`, which starts at the merge base. An empty side means HEAD. */
  async range(text: string): Promise<Range> {
    const parts = /^(?!:\/)(.*?)(\.{2,3})(.*)$/.exec(text);
    if (!parts) return { from: null, to: await this.resolve(text) };
    const from = await this.resolve(parts[1] || 'HEAD');
    const to = await this.resolve(parts[3] || 'HEAD');
    return { from: parts[2] === '..' ? from : ((await this.mergeBase(from, to)) ?? from), to };
  }

  async commit(id: string): Promise<Commit> {
    return (await readLog(this.location.sandbox, ['--no-walk'], [id]))[0]!;
  }

  /** The commits reachable from `include` and not from `exclude`, merges included, parents first. */
  commits(include: readonly string[], exclude: readonly string[] = []): Promise<Commit[]> {
    return readLog(this.location.sandbox, ['--topo-order', '--reverse', '--ignore-missing'], include, exclude);
  }

  /** Null when the histories are unrelated, or meet beyond the boundary of a shallow clone. */
  async mergeBase(one: string, other: string): Promise<string | null> {
    const args = ['merge-base', objectId(one), objectId(other)];
    return (await gitRecords(this.location.sandbox, args).catch(noneOnStatusOne))[0] ?? null;
  }

  tags(): Promise<Ref[]> {
    return readRefs(this.location, this.#objects, ['refs/tags']);
  }

  /** Local and remote-tracking branches. */
  branches(): Promise<Ref[]> {
    return readRefs(this.location, this.#objects, ['refs/heads', 'refs/remotes']);
  }

  /** The commits whose parents a shallow clone lacks. Empty for a full clone. */
  async shallowCommits(): Promise<Set<string>> {
    const listed = await readFile(join(this.location.gitDirectory, 'shallow'), 'latin1').catch(() => '');
    const ids = listed.split('\n').filter(Boolean);
    // Git also lists a true root that lies exactly at the depth asked for.
    const objects = await Promise.all(ids.map((id) => this.#objects.read(id)));
    return new Set(ids.filter((_, at) => /^tree \w+\nparent /.test(objects[at]?.content.toString('latin1') ?? '')));
  }

  /** Whether it was cloned with a filter, and so may lack trees and blobs. */
  async isPartial(): Promise<boolean> {
    const packs = await readdir(join(this.location.gitDirectory, 'objects/pack')).catch(() => []);
    return packs.some((name) => name.endsWith('.promisor'));
  }

  hasObject(id: string): Promise<boolean> {
    return this.#objects.has(id);
  }

  readBlob(id: string): Promise<Buffer | null> {
    return this.#objects.readBlob(id);
  }

  /** Takes a tree's or a commit's id. Results are cached, and must not be changed. */
  readTree(id: string): Promise<readonly TreeEntry[] | null> {
    return this.#objects.readTree(id);
  }

  /** The id of the blob at a path of a commit or tree, or null. */
  findBlob(root: string, path: string): Promise<string | null> {
    return this.#objects.findBlob(root, path);
  }

  async readFile(root: string, path: string): Promise<Buffer | null> {
    const blob = await this.findBlob(root, path);
    return blob ? this.readBlob(blob) : null;
  }

  /** For a file that an answer cannot do without: it says why, if git does not hold the content. */
  async readContent({ path, blob }: FileVersion): Promise<Buffer> {
    const content = await this.readBlob(blob);
    if (!content) {
      const advice = 'Check it out, as with `git sparse-checkout add`, or clone the repository again without --filter.';
      throw new UserError('partial-clone', `This clone lacks the content of ${path}.`, advice);
    }
    if (!isLfsPointer(content)) return content;
    throw new UserError('lfs-pointer', `${path} is kept in Git LFS, which is not read.`, 'Commit it as a plain file.');
  }

  listFiles(root: string): Promise<FileVersion[]> {
    return this.#objects.listFiles(root);
  }

  /** Takes commits or trees; null is the empty tree. Files with the extension get hunks, and come first. */
  diff(before: string | null, after: string, extension: string): Promise<TreeDiff & Patch> {
    return this.#differ.diff(before, after, extension);
  }

  /** The diffs of at least these files, which all have the extension. */
  diffPaths(before: string, after: string, paths: readonly string[], extension: string): Promise<FileDiff[]> {
    return this.#differ.diffPaths(before, after, paths, extension);
  }

  changedFiles(before: string | null, after: string): Promise<FileDiff[]> {
    return this.#differ.changedFiles(before, after);
  }

  /**
   * Staged work, or all uncommitted work, as the id of a tree that can be read until `close`. Untracked files count only
   * if they have the extension.
   */
  workTree(work: Work, extension: string): Promise<string> {
    return writeWorkTree(this.location, this.#objects, work, extension);
  }

  /** Ends this instance's git processes, and leaves the location to its owner. */
  async disconnect(): Promise<void> {
    await Promise.all([this.#objects.close(), this.#differ.close()]);
  }

  async close(): Promise<void> {
    await this.disconnect();
    // Windows keeps a folder for a moment after a process that ran in it has ended.
    await rm(this.location.sandbox.cwd, { recursive: true, force: true, maxRetries: 5 });
  }

  #noCommits(): UserError {
    const message = `${this.location.inPlace.cwd} has no commits yet.`;
    return new UserError('empty-repository', message, 'Commit some code, then try again.');
  }

  async #isEmpty(): Promise<boolean> {
    if (await this.tryResolve('HEAD')) return false;
    return (await gitRecords(this.location.inPlace, ['for-each-ref', '--count=1', '--format=%(refname)'])).length === 0;
  }
}
