import { fileKind } from '../../src/builds/file-kinds.ts';
import type { Place } from '../../src/changes/types.ts';
import { gitRecords } from '../../src/git/process.ts';
import type { Repository } from '../../src/git/repository.ts';
import { outline } from '../../src/java/outline.ts';
import { latestRelease } from '../../src/release/timeline/tags.ts';

export interface Workload {
  repository: Repository;
  head: string;
  /** The cold index ends here, so that each change is new to it, as a pull request would be. */
  start: string;
  /** The newest changes to Java on the default branch, oldest first. A merge counts with all that it brings. */
  changes: { base: string; head: string }[];
  release: string;
  /** Production methods at the head, spread over its files. */
  methods: Place[];
}

/** How often the slower operations are repeated. */
export const REPEATS = 5;

export async function chooseWorkload(repository: Repository, count: number): Promise<Workload> {
  const head = await repository.resolve('HEAD');
  const args = ['log', '--first-parent', `-${count}`, '--min-parents=1', '--format=%H %P', head, '--', '*.java'];
  const changes = (await gitRecords(repository.location.sandbox, args)).reverse().map((line) => {
    const [head, base] = line.split(' ');
    return { base: base!, head: head! };
  });
  const files = (await repository.listFiles(head)).filter(({ path }) => fileKind(path) === 'production');
  const methods: Place[] = [];
  for (const { path, blob } of spread(files, 4 * REPEATS)) {
    const method = outline((await repository.readBlob(blob)) ?? Buffer.of()).findLast(({ kind }) => kind === 'method');
    if (method) methods.push({ path, line: method.startLine });
  }
  const release = (await latestRelease(repository)) ?? head;
  return { repository, head, start: changes[0]!.base, changes, release, methods };
}

/** Up to `count` items, evenly spaced. */
export function spread<Item>(items: Item[], count: number): Item[] {
  const size = Math.min(count, items.length);
  return Array.from({ length: size }, (_, index) => items[Math.floor((index * items.length) / size)]!);
}
