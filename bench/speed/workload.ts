import { execFile } from 'node:child_process';
import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { borrow } from '../../src/app/demo/borrow.ts';
import { BRANCH } from '../../src/app/demo/write-history.ts';
import { fileKind } from '../../src/builds/file-kinds.ts';
import type { Place } from '../../src/changes/types.ts';
import { memoised } from '../../src/collections.ts';
import { gitRecords, runGit } from '../../src/git/process.ts';
import { Repository } from '../../src/git/repository.ts';
import { indexDirectory } from '../../src/history/store/directory.ts';
import { outline } from '../../src/java/outline.ts';
import type { Project } from '../../src/library/project.ts';
import { packagePath } from '../../src/package-path.ts';
import { CACHE, openClone } from '../corpus.ts';

export interface Change {
  base: string;
  head: string;
}

export interface Workload {
  /** Indexed in the benchmarks' cache. */
  repository: Repository;
  scratch: string;
  head: string;
  /** The newest changes to Java on the default branch, oldest first. A merge counts with all that it brings. */
  changes: Change[];
  /** Production methods at the head, spread over its files. */
  methods: Place[];
}

const METHODS = 20;

export function builtLibrary(): Promise<typeof import('../../src/library/index.ts')> {
  return import(pathToFileURL(packagePath('dist/index.js')).href);
}

/** Nothing here is timed: a repository that has been in use has its index. */
export async function prepareWorkload(name: string, count: number, scratch: string): Promise<Workload> {
  const repository = await openClone(name);
  const head = await repository.resolve('HEAD');
  const args = ['log', '--first-parent', `-${count}`, '--min-parents=1', '--format=%H %P', head, '--', '*.java'];
  const changes = (await gitRecords(repository.location.sandbox, args)).reverse().map((line) => {
    const [head, base] = line.split(' ');
    return { base: base!, head: head! };
  });
  const files = (await repository.listFiles(head)).filter(({ path }) => fileKind(path) === 'production');
  const methods: Place[] = [];
  for (const { path, blob } of spread(files, METHODS)) {
    const method = outline((await repository.readBlob(blob)) ?? Buffer.of()).findLast(({ kind }) => kind === 'method');
    if (method) methods.push({ path, line: method.startLine });
  }
  // The summaries are left as of the first change, so that each later one brings its own new files.
  await inCache(repository, (project) => project.index(changes[0]!.base));
  return { repository, scratch, head, changes, methods };
}

async function inCache(repository: Repository, work: (project: Project) => Promise<unknown>): Promise<void> {
  const project = await (await builtLibrary()).openProject({ repo: repository.location.gitDirectory, cache: CACHE });
  await work(project).finally(() => project.close());
}

/** A first ranking also indexes the branches of earlier releases. */
const rankOnce = memoised(({ repository }: Workload) =>
  inCache(repository, async (project) => {
    for (const revision of [undefined, 'HEAD']) await project.release(revision, { referenceScores: false });
  }),
);

/** A clone and a cache of its own for one front end, so that what it adds helps no other. */
export async function ownCopy(workload: Workload, name: string) {
  const [repo, cache] = ['git', 'cache'].map((part) => join(workload.scratch, name, part)) as [string, string];
  await rankOnce(workload);
  await borrow(workload.repository, repo, BRANCH, workload.head);
  await copyIndex(workload, repo, cache);
  return { repo, cache, pulls: await asPullRequests(workload.repository, repo, workload.changes) };
}

export async function copyIndex({ repository }: Workload, repo: string, cache: string): Promise<void> {
  const clone = await Repository.open(repo);
  const [from, to] = [indexDirectory(repository, CACHE), indexDirectory(clone, cache)];
  await mkdir(cache, { recursive: true });
  // Node's own copy rounds a file's time, and the index would then check all its bytes whenever it is opened.
  await promisify(execFile)('cp', ['-a', dirname(from), dirname(to)]);
  await clone.close();
}

/** Writes each change again as one new commit, which no index has seen. */
export async function asPullRequests(source: Repository, repo: string, changes: Change[]): Promise<Change[]> {
  const pulls: Change[] = [];
  for (const { base, head } of changes) {
    const { tree, message, author, committedAt } = await source.commit(head);
    const person = `${author.name} <${author.email}> ${committedAt + 1} +0000`;
    const commit = `tree ${tree}\nparent ${base}\nauthor ${person}\ncommitter ${person}\n\n${message}\n`;
    const id = await runGit({ cwd: repo, env: process.env }, ['hash-object', '-w', '-t', 'commit', '--stdin'], commit);
    pulls.push({ base, head: id.toString().trim() });
  }
  return pulls;
}

/** Up to `count` items, evenly spaced. */
export function spread<Item>(items: Item[], count: number): Item[] {
  const size = Math.min(count, items.length);
  return Array.from({ length: size }, (_, index) => items[Math.floor((index * items.length) / size)]!);
}
