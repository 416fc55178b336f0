import type { FileVersion } from '../git/types.ts';
import { apiBreaks } from './api.ts';
import { isBuildFile, requirementChanges } from './builds/requirements.ts';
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

  async function buildFiles(tree: FileVersion[]): Promise<Map<string, string>> {
    const files = tree.filter(({ path }) => isBuildFile(path) && kindOf(path) !== 'test');
    const blobs = await Promise.all(files.map(({ blob }) => context.history.repository.readBlob(blob)));
    return new Map(files.map(({ path }, place) => [path, blobs[place]?.toString() ?? '']));
  }
  const requirements = requirementChanges(await buildFiles(before.tree), await buildFiles(code.tree));
  return { ...coverage, ...requirements, api: await apiBreaks(context.history, span, before, code) };
}
