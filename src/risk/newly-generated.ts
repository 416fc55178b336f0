import { fileKind } from '../builds/file-kinds.ts';
import { GeneratedAttribute } from '../changes/attributes.ts';
import type { ChangeModel } from '../changes/model.ts';
import { pathOf } from '../changes/review-lines.ts';
import type { Change } from '../changes/types.ts';
import type { BlobStore } from '../git/types.ts';
import { baseName } from '../words.ts';

const ATTRIBUTES = '.gitattributes';

/**
 * The change as it would be without the marks of generated code that it adds itself: a notice, an attribute, or a move
 * into a generator's folder. Null if it adds none. The `ignore` and `tests` settings are not applied.
 */
export async function withoutNewMarks(model: ChangeModel, objects: BlobStore): Promise<Change | null> {
  const { change, files, tree } = model;
  if (!change.files.some(({ kind, after }) => kind === 'generated' && after)) return null;
  const changed = new Set(change.files.map(pathOf));
  const wasGenerated = await new GeneratedAttribute(objects).under([
    ...tree.named(ATTRIBUTES).filter(({ path }) => !changed.has(path)),
    ...change.files.flatMap(({ before }) => (before && baseName(before.path) === ATTRIBUTES ? before : [])),
  ]);
  const unmarked = change.files.map((file, at) => {
    if (file.kind !== 'generated' || !file.after) return file;
    const { path } = file.before ?? file.after;
    const isNew = fileKind(path, files[at]!.before?.source, wasGenerated(path)) === 'production';
    return isNew ? { ...file, kind: 'production' as const } : file;
  });
  return unmarked.some((file, at) => file !== change.files[at]) ? { ...change, files: unmarked } : null;
}
