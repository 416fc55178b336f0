import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { withConfig } from '../../src/git/process.ts';
import { Repository } from '../../src/git/repository.ts';
import { cleanups } from './cleanups.ts';

/** Contents by path; null deletes the file. With a mode, the content of a link is its target, and of a submodule its commit. */
export type Files = Record<string, string | Buffer | { mode: keyof typeof MODES; content: string | Buffer } | null>;

type Hash = 'sha1' | 'sha256';

interface Entry {
  mode: keyof typeof MODES;
  content: Buffer;
}

export interface CommitOptions {
  /** `Name <email>`. */
  author?: string;
  /** Anything that `new Date` reads. By default, a day after the last commit made, from 2020-01-01. */
  date?: string | Date;
  /** Commits or branches. By default, the current branch. */
  parents?: string[];
}

interface Snapshot {
  mark: number;
  files: Map<string, Entry>;
  parents: string[];
}

const DAY = 86_400;
const DEFAULT_AUTHOR = 'Ada Lovelace <ada@example.com>';
const MODES = { file: '100644', executable: '100755', link: '120000', submodule: '160000' };
const ENV = withConfig(
  { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1', GIT_CONFIG_GLOBAL: '/dev/null' },
  { 'safe.bareRepository': 'all', 'user.name': 'Ada Lovelace', 'user.email': 'ada@example.com' },
);

/** A directory that is removed after the test file. */
export function temporaryDirectory(): string {
  const directory = mkdtempSync(join(tmpdir(), 'foreshock-test-'));
  cleanups.push(() => rmSync(directory, { recursive: true, force: true, maxRetries: 5 }));
  return directory;
}

/** Opens a repository that is closed after the test file. */
export async function openRepository(directory: string): Promise<Repository> {
  const repository = await Repository.open(directory);
  cleanups.push(() => repository.close());
  return repository;
}

/**
 * Builds a real git history, starting on `main`. Commits get their ids at once, and reach the disk in one
 * `git fast-import` when `directory`, `git` or `open` is next used.
 *
 *     const repo = new TestRepository();
 *     const first = repo.commit('Add A', { 'A.java': 'class A {}\n' });
 *     repo.branch('topic').commit('Add B', { 'B.java': 'class B {}\n' });
 *     repo.checkout('main').merge('topic');
 *     repo.tag('v1.0');
 *     const repository = await repo.open();
 */
export class TestRepository {
  readonly #directory = temporaryDirectory();
  readonly #bare: boolean;
  readonly #hash: Hash;
  readonly #commits = new Map<string, Snapshot>();
  readonly #branches = new Map<string, string>();
  #branch = 'main';
  #time = Date.UTC(2019, 11, 31, 12) / 1000;
  #stream: (string | Buffer)[] = [];
  #imported = 0;

  /** Bare unless `workTree` is set, in which case the current branch is checked out. */
  constructor(options: { workTree?: boolean; hash?: Hash } = {}) {
    this.#hash = options.hash ?? (process.env.GIT_DEFAULT_HASH as Hash | undefined) ?? 'sha1';
    this.#bare = !options.workTree;
    const layout = [`--object-format=${this.#hash}`, ...(this.#bare ? ['--bare'] : [])];
    this.#run(['init', '--quiet', '--template=', '--initial-branch=main', ...layout]);
  }

  get directory(): string {
    this.#flush();
    return this.#directory;
  }

  get head(): string {
    return this.#resolve(this.#branch);
  }

  open(): Promise<Repository> {
    return openRepository(this.directory);
  }

  git(...args: string[]): string {
    this.#flush();
    return this.#run(args);
  }

  /** A file's text at a commit or branch. */
  read(path: string, revision = this.#branch): string | undefined {
    return this.#snapshot(revision).files.get(path)?.content.toString();
  }

  commit(message: string, changes: Files = {}, options: CommitOptions = {}): string {
    const current = this.#branches.has(this.#branch) ? [this.#branch] : [];
    const parents = (options.parents ?? current).map((parent) => this.#resolve(parent));
    const files = new Map(parents[0] ? this.#snapshot(parents[0]).files : []);
    const edits: (string | Buffer)[] = [];
    for (const [path, content] of Object.entries(changes).sort(([, a], [, b]) => +(b === null) - +(a === null))) {
      if (content === null) {
        files.delete(path);
        edits.push(`D ${JSON.stringify(path)}\n`);
      } else {
        const entry = toEntry(content);
        files.set(path, entry);
        if (entry.mode === 'submodule') edits.push(`M ${MODES.submodule} ${entry.content} ${JSON.stringify(path)}\n`);
        else edits.push(`M ${MODES[entry.mode]} inline ${JSON.stringify(path)}\n`, ...data(entry.content));
      }
    }
    const signature = `${options.author ?? DEFAULT_AUTHOR} ${this.#tick(options.date)} +0000`;
    const people = `author ${signature}\ncommitter ${signature}\n`;
    const header = `tree ${hashTree(this.#hash, [...files]).toString('hex')}\n${parents.map((id) => `parent ${id}\n`).join('')}`;
    const id = hashObject(this.#hash, 'commit', Buffer.from(`${header}${people}\n${message}\n`)).toString('hex');
    const mark = this.#commits.get(id)?.mark ?? this.#commits.size + 1;
    this.#stream.push(
      `reset refs/heads/${this.#branch}\ncommit refs/heads/${this.#branch}\nmark :${mark}\n${people}`,
      ...data(`${message}\n`),
      ...parents.map((parent, index) => `${index ? 'merge' : 'from'} ${this.#reference(parent)}\n`),
      ...edits,
    );
    this.#commits.set(id, { mark, files, parents });
    this.#branches.set(this.#branch, id);
    return id;
  }

  /** Takes each file that the other side changed, whole. `changes` resolves files that both sides changed. */
  merge(other: string, changes: Files = {}, options: CommitOptions & { message?: string } = {}): string {
    const ours = this.#ancestors(this.head);
    const shared = [...this.#ancestors(this.#resolve(other))].filter((id) => ours.has(id));
    const base = shared.map((id) => this.#snapshot(id)).sort((a, b) => b.mark - a.mark)[0]?.files ?? new Map();
    const theirs = this.#snapshot(other).files;
    const taken: Files = {};
    for (const path of new Set([...base.keys(), ...theirs.keys()])) {
      if (!isDeepStrictEqual(base.get(path), theirs.get(path))) taken[path] = theirs.get(path) ?? null;
    }
    const parents = [this.head, other];
    return this.commit(options.message ?? `Merge branch '${other}'`, { ...taken, ...changes }, { ...options, parents });
  }

  /** Creates or resets a branch, and switches to it. */
  branch(name: string, start = this.#branch): this {
    const id = this.#resolve(start);
    this.#branches.set(name, id);
    this.#stream.push(`reset refs/heads/${name}\nfrom ${this.#reference(id)}\n`);
    return this.checkout(name);
  }

  /** Switches branch. The first commit on a new name is a root. HEAD stays on `main` in a bare repository. */
  checkout(name: string): this {
    this.#branch = name;
    return this;
  }

  /** Annotated when it has a message or a date. */
  tag(name: string, options: { at?: string; message?: string; date?: string | Date } = {}): this {
    const from = `from ${this.#reference(this.#resolve(options.at ?? this.#branch))}\n`;
    if (!options.message && !options.date) this.#stream.push(`reset refs/tags/${name}\n${from}`);
    else {
      const tagger = `tagger ${DEFAULT_AUTHOR} ${options.date ? seconds(options.date) : this.#time} +0000\n`;
      this.#stream.push(`tag ${name}\n${from}${tagger}`, ...data(options.message ?? name));
    }
    return this;
  }

  #tick(date?: string | Date): number {
    this.#time = date ? seconds(date) : this.#time + DAY;
    return this.#time;
  }

  #resolve(revision: string): string {
    const id = this.#branches.get(revision) ?? revision;
    if (!this.#commits.has(id)) throw new Error(`No branch or commit ${revision} was built`);
    return id;
  }

  #snapshot(revision: string): Snapshot {
    return this.#commits.get(this.#resolve(revision))!;
  }

  #ancestors(id: string): Set<string> {
    const found = new Set([id]);
    for (const commit of found) for (const parent of this.#snapshot(commit).parents) found.add(parent);
    return found;
  }

  #reference(id: string): string {
    const { mark } = this.#snapshot(id);
    return mark > this.#imported ? `:${mark}` : id;
  }

  #flush(): void {
    if (this.#stream.length === 0) return;
    const input = Buffer.concat(this.#stream.splice(0).map((part) => Buffer.from(part)));
    this.#run(['fast-import', '--quiet', '--force'], input);
    this.#imported = this.#commits.size;
    if (!this.#bare) this.#run(['checkout', '--quiet', '--force', this.#branch]);
  }

  #run(args: string[], input?: Buffer): string {
    return execFileSync('git', args, { cwd: this.#directory, env: ENV, input, stdio: 'pipe' }).toString().trimEnd();
  }
}

function seconds(date: string | Date): number {
  return Math.floor(new Date(date).getTime() / 1000);
}

function data(content: string | Buffer): (string | Buffer)[] {
  return [`data ${Buffer.byteLength(content)}\n`, content, '\n'];
}

function toEntry(file: NonNullable<Files[string]>): Entry {
  const { mode, content } =
    typeof file === 'string' || Buffer.isBuffer(file) ? { mode: 'file' as const, content: file } : file;
  return { mode, content: Buffer.from(content) };
}

function hashObject(hash: Hash, type: string, content: Buffer): Buffer {
  return createHash(hash).update(`${type} ${content.length}\0`).update(content).digest();
}

function hashTree(hash: Hash, files: [string, Entry][]): Buffer {
  // Git sorts a directory as if its name ended in a slash.
  const children = new Map<string, [string, Entry][]>();
  for (const [path, content] of files) {
    const name = path.slice(0, path.indexOf('/') + 1) || path;
    children.set(name, [...(children.get(name) ?? []), [path.slice(name.length), content]]);
  }
  const entries = [...children]
    .sort(([a], [b]) => Buffer.compare(Buffer.from(a), Buffer.from(b)))
    .flatMap(([name, inside]) => {
      if (name.endsWith('/')) return [Buffer.from(`40000 ${name.slice(0, -1)}\0`), hashTree(hash, inside)];
      const { mode, content } = inside[0]![1];
      const id = mode === 'submodule' ? Buffer.from(String(content), 'hex') : hashObject(hash, 'blob', content);
      return [Buffer.from(`${MODES[mode]} ${name}\0`), id];
    });
  return hashObject(hash, 'tree', Buffer.concat(entries));
}
