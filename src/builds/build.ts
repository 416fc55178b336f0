import { LRUCache } from 'lru-cache';
import type { FileVersion } from '../git/types.ts';
import { listBuildFiles } from './build-files.ts';
import { isWithin } from './paths.ts';
import { isSideline, weigh } from './shipping.ts';
import type { Build, Declared, Module, TreeStore } from './types.ts';

const MAX_FILE_BYTES = 2 * 1024 * 1024;

/** By the paths and blobs of the build files, so the two sides of most changes are read once. */
const builds = new LRUCache<string, Promise<Build>>({ max: 8 });

/** Takes a commit's or a tree's id; null is the empty tree. The result is shared, and must not be changed. */
export async function readBuild(store: TreeStore, root: string | null): Promise<Build> {
  const files = root ? await listBuildFiles(store, root) : [];
  const key = files.map(({ path, blob }) => `${blob}${path}`).join('\0');
  const build = builds.get(key) ?? read(store, files);
  builds.set(key, build);
  let whole = false;
  try {
    whole = (await build).unreadable.length === 0;
    return await build;
  } finally {
    // A later fetch may bring what is missing.
    if (!whole) builds.delete(key);
  }
}

/** The innermost module around a path. */
export function moduleOf({ modules }: Build, path: string, tool?: Module['tool']): Module | undefined {
  let found: Module | undefined;
  for (const module of modules) {
    if ((tool && module.tool !== tool) || !isWithin(path, module.folder)) continue;
    if (!found || module.folder.length > found.folder.length) found = module;
  }
  return found;
}

/** Whether a file is part of what is released. Without a build file, only its folders' names can say that it is not. */
export function ships(build: Build, path: string): boolean {
  const module = moduleOf(build, path);
  const source = /^(.*?)(^|\/)(src|java|com|org|net|io)\//.exec(path)?.[1] ?? '';
  const sourceSet = /(?:^|\/)src\/([^/]+)\/java\//.exec(path)?.[1] ?? '';
  const isAside =
    isSideline(source.slice(module?.folder.length ?? 0)) ||
    isSideline(sourceSet) ||
    /\/examples\/\w+\.java$/.test(path);
  return module?.ships !== false && !isAside && !(path.startsWith('.') && path.endsWith('.java'));
}

/** Whether code outside the repository can depend on a file. Without a build file, a library is assumed. */
export function inLibrary(build: Build, path: string): boolean {
  return ships(build, path) && moduleOf(build, path)?.kind !== 'application';
}

async function read(store: TreeStore, listed: FileVersion[]): Promise<Build> {
  const blobs = await Promise.all(listed.map(({ blob }) => store.readBlob(blob)));
  const unreadable: string[] = [];
  const files = new Map<string, string>();
  const { decodeText } = await import('./text.ts');
  for (const [at, { path }] of listed.entries()) {
    const bytes = blobs[at];
    if (bytes && bytes.length <= MAX_FILE_BYTES) files.set(path, decodeText(bytes));
    else unreadable.push(path);
  }
  const declared: Declared[] = [];
  if (listed.some(({ path }) => path.endsWith('pom.xml'))) {
    declared.push(...(await import('./maven/modules.ts')).mavenModules(files, unreadable));
  }
  if (listed.some(({ path }) => /\.gradle(\.kts)?$/.test(path))) {
    declared.push(...(await import('./gradle/modules.ts')).gradleModules(files, unreadable));
  }
  return { modules: weigh(declared), unreadable };
}
