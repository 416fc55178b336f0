import { readBuild } from '../builds/build.ts';
import { dependencyChanges, reachesUsers, requiredJdk } from '../builds/requirements.ts';
import type { Build } from '../builds/types.ts';
import { releaseBreaks } from './api.ts';
import { pathKinds, readCode } from './code/code.ts';
import type { ReleaseContext } from './context.ts';
import type { Dataset } from './dataset/dataset.ts';
import type { Release } from './types.ts';

type Upgrade = Pick<Release, 'api' | 'dependencies' | 'jdk' | 'changedFiles' | 'notAnalysed'>;

/** What differs between the previous release's tree and this one's. */
export async function upgradeOf(context: ReleaseContext, { target, outlines }: Dataset): Promise<Upgrade> {
  const { span, code } = target;
  const before = span.previous && (await readCode(context, outlines, span.previous));
  const kindOf = pathKinds(context.config);
  const oldBlobs = new Set(before?.tree.map((file) => file.blob));
  const ranked = new Set(code.files.map((file) => file.path));
  const unscored = (path: string): boolean => code.unread.has(path) || kindOf(path) === 'source';
  const changed = code.tree.filter(({ path, blob }) => !oldBlobs.has(blob) && (ranked.has(path) || unscored(path)));
  const coverage = { changedFiles: changed.length, notAnalysed: changed.map((file) => file.path).filter(unscored) };
  if (!before) return { ...coverage, api: [], dependencies: [], jdk: null };

  const { repository } = context.history;
  const [old, now] = await Promise.all([span.previous!, span.point].map(({ commit }) => readBuild(repository, commit)));
  return { ...coverage, ...requirementChanges(old!, now!), api: await releaseBreaks(repository, span, before, code) };
}

/** What the release's users get, or must bring, that differs. */
export function requirementChanges(before: Build, after: Build): Pick<Release, 'dependencies' | 'jdk'> {
  const dependencies = dependencyChanges(before, after).flatMap((change) => {
    const [was, is] = [change.oldScope ?? change.scope, change.scope].map(reachesUsers);
    const versions = { before: was ? change.before : null, after: is ? change.after : null };
    // A managed version that comes or goes says nothing about what is used.
    const unused = change.scope === 'managed' && !(versions.before && versions.after);
    return versions.before === versions.after || unused ? [] : { name: change.name, ...versions };
  });
  const [old, now] = [requiredJdk(before), requiredJdk(after)];
  return { dependencies, jdk: old && now && old !== now ? { name: 'JDK', before: `${old}`, after: `${now}` } : null };
}
