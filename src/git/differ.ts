import { createHash, randomUUID } from 'node:crypto';
import { UserError } from '../errors.ts';
import { BatchProcess } from './batch.ts';
import { parseDiff, unpatched } from './diff-output.ts';
import type { Location } from './location.ts';
import { isRegularFile } from './modes.ts';
import { type ObjectReader, objectId } from './objects.ts';
import { GitError, runGit } from './process.ts';
import type { FileDiff, Patch, TreeDiff } from './types.ts';

const RAW = ['diff-tree', '-r', '-z', '--raw', '--no-abbrev'];
// Defaults that have changed between versions of git are spelled out.
const PATCH = [...RAW, '--patch', '-U0', '-M', '-l1000', '--full-index', '--indent-heuristic'];
const MAX_PATHS = 100;
/** A command line on Windows holds 32,767 characters. */
const MAX_PATH_CHARACTERS = 25_000;

/** Diffs trees through long-lived processes: one lists every file without reading it, another gives the hunks. */
export class Differ {
  readonly #location: Location;
  readonly #objects: ObjectReader;
  readonly #lists: BatchProcess;
  /** By file extension. */
  readonly #patches = new Map<string, BatchProcess>();
  readonly #emptyTree: string;
  /** `diff-tree --stdin` echoes and flushes a line that is not an id, which marks the end of a reply. */
  readonly #sentinel = `#${randomUUID()}\n`;
  #lacksBlobs = false;

  constructor(location: Location, objects: ObjectReader) {
    this.#location = location;
    this.#objects = objects;
    this.#lists = this.#batch([...RAW, '--stdin']);
    this.#emptyTree = createHash(location.hash).update('tree 0\0').digest('hex');
  }

  /** The files that differ, without hunks or renames. Reads no blob. */
  async changedFiles(before: string | null, after: string): Promise<FileDiff[]> {
    return (await this.#list(await this.#trees(before, after))).files;
  }

  async diff(before: string | null, after: string, extension: string): Promise<TreeDiff & Patch> {
    const trees = await this.#trees(before, after);
    // Asking both processes at once, even in vain, lets the requests of many diffs share one write.
    const [{ files: listed }, patch] = await Promise.all([this.#list(trees), this.#patchUnchecked(trees, extension)]);
    function isWanted(file: FileDiff): boolean {
      const version = (file.after ?? file.before)!;
      return version.path.endsWith(extension) && isRegularFile(version);
    }
    const { files, patchId, texts } = patch ?? (await this.#patchReadable(trees, listed.filter(isWanted), extension));
    const others = listed.filter((file) => !isWanted(file));
    return { before, after, files: [...files.filter(isWanted), ...others], patchId, texts };
  }

  /** The diffs of at least these files, which all have the extension. That is far cheaper than a whole diff of distant trees. */
  async diffPaths(before: string, after: string, paths: readonly string[], extension: string): Promise<FileDiff[]> {
    if (fitCommandLine(paths)) {
      const args = [...PATCH, objectId(before), objectId(after), '--', ...paths.map((path) => `:(literal)${path}`)];
      try {
        return parseDiff(await runGit(this.#location.sandbox, args), 0).files;
      } catch (error) {
        // The whole diff copes with missing blobs.
        if (!(error instanceof GitError)) throw error;
      }
    }
    return (await this.diff(before, after, extension)).files;
  }

  async close(): Promise<void> {
    await Promise.all([this.#lists, ...this.#patches.values()].map((git) => git.close()));
  }

  #batch(args: string[]): BatchProcess {
    const { sandbox } = this.#location;
    const sentinel = Buffer.from(this.#sentinel);
    function frame(data: Buffer, seen: number): number {
      const at = data.indexOf(sentinel, Math.max(0, seen - sentinel.length));
      return at < 0 ? -1 : at + sentinel.length;
    }
    // Git would otherwise flush after each file of a patch.
    return new BatchProcess({ ...sandbox, env: { ...sandbox.env, GIT_FLUSH: '0' } }, args, frame);
  }

  #patch(trees: string[], extension: string): Promise<Patch> {
    const git = this.#patches.get(extension) ?? this.#batch([...PATCH, '--stdin', '--', `*${extension}`]);
    this.#patches.set(extension, git);
    return this.#ask(git, trees);
  }

  #trees(before: string | null, after: string): Promise<string[]> {
    return Promise.all([before ? this.#objects.treeOf(before) : this.#emptyTree, this.#objects.treeOf(after)]);
  }

  async #ask(git: BatchProcess, trees: string[]): Promise<Patch> {
    const line = `${trees.map(objectId).join(' ')}\n`;
    const reply = await git.request(line + this.#sentinel);
    // Git repeats the line before its answer, unless it could not read the trees.
    if (reply.length === this.#sentinel.length) throw new GitError(RAW, null, `cannot read ${line}`);
    return parseDiff(reply, line.length);
  }

  async #list(trees: string[]): Promise<Patch> {
    try {
      return await this.#ask(this.#lists, trees);
    } catch (cause) {
      if (!(cause instanceof GitError) || (cause.status === null && !cause.stderr)) throw cause;
      throw new UserError(
        'missing-trees',
        'This clone lacks the directory listings of some commits.',
        'Clone the repository again without --filter, or run `git fsck` if it was a full clone.',
        { cause },
      );
    }
  }

  /** A missing blob kills git. Once one has, the answer is always null, and the caller must look before it asks. */
  async #patchUnchecked(trees: string[], extension: string): Promise<Patch | null> {
    try {
      return this.#lacksBlobs ? null : await this.#patch(trees, extension);
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      this.#lacksBlobs = true;
      return null;
    }
  }

  async #patchReadable(trees: string[], wanted: FileDiff[], extension: string): Promise<Patch> {
    const readable = await Promise.all(wanted.map((file) => this.#isReadable(file)));
    const missing = wanted.filter((_, index) => !readable[index]);
    if (missing.length === 0) return this.#patch(trees, extension);
    const paths = missing.map((file) => (file.after ?? file.before)!.path);
    if (missing.length === wanted.length || !fitCommandLine(paths)) return unpatched(wanted);
    const excluded = paths.map((path) => `:(exclude,literal)${path}`);
    const output = await runGit(this.#location.sandbox, [...PATCH, ...trees, '--', `*${extension}`, ...excluded]);
    return unpatched([...parseDiff(output, 0).files, ...missing]);
  }

  async #isReadable({ before, after }: FileDiff): Promise<boolean> {
    const present = await Promise.all([before, after].map((side) => !side || this.#objects.has(side.blob)));
    return present.every(Boolean);
  }
}

function fitCommandLine(paths: readonly string[]): boolean {
  return paths.length <= MAX_PATHS && paths.join('').length <= MAX_PATH_CHARACTERS;
}
