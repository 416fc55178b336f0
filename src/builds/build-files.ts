import type { FileVersion } from '../git/types.ts';
import { depthOf } from './paths.ts';
import type { TreeStore } from './types.ts';

const BUILD_FILE =
  /(^|\/)(pom\.xml|(gradle|versions?|dependencies|(gradle|maven)-wrapper)\.properties)$|\.gradle(\.kts)?$|(\.|(^|\/)gradle\/)versions\.toml$|(^|\/)buildSrc\/.*(Versions|Dependencies|Deps|Libs)\.kt$/;
const NO_BUILDS = /^(node_modules|target|resources|\.(?!mvn$).*)$/;
/** Convention plugins are the only build files under a `src` folder. The rest there are fixtures. */
const BUILD_LOGIC = /(^|\/)(buildSrc|build-[\w-]+|gradle|[\w-]*conventions?)\//;

/** Whether the reader takes anything from a file at this path. */
export function isBuildFile(path: string): boolean {
  const folders = path.split('/').slice(0, -1);
  return BUILD_FILE.test(path) && folders.every((name, at) => isSearched(`${folders.slice(0, at).join('/')}/`, name));
}

/** Shallowest first. Source folders are not opened, and they are most of a tree. */
export async function listBuildFiles(store: TreeStore, root: string): Promise<FileVersion[]> {
  async function list(tree: string, prefix: string): Promise<FileVersion[]> {
    const nested = ((await store.readTree(tree)) ?? []).map(({ name, id, kind }) => {
      if (kind === 'tree') return isSearched(prefix, name) ? list(id, `${prefix}${name}/`) : [];
      return BUILD_FILE.test(prefix + name) ? [{ path: prefix + name, blob: id }] : [];
    });
    return (await Promise.all(nested)).flat();
  }
  return (await list(root, '')).sort((a, b) => depthOf(a.path) - depthOf(b.path));
}

function isSearched(prefix: string, name: string): boolean {
  // Some repositories keep all their modules in a `src` at the root.
  if (name === 'src') return prefix.length <= 1 || BUILD_LOGIC.test(prefix);
  if (/(^|\/)src\/$/.test(prefix) && /^(main|test|it|java|site)$/.test(name)) {
    return name === 'main' && BUILD_LOGIC.test(prefix);
  }
  return !NO_BUILDS.test(name);
}
