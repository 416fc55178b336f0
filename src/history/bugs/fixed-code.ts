import type { FilePair } from '../../changes/matching/types.ts';
import type { FileChange } from '../../changes/types.ts';
import type { FileVersion } from '../../git/types.ts';
import { LARGEST_SOURCE_BYTES, readSourceFile, type SourceFile } from '../../java/source-file.ts';
import { repairsIn } from '../steps/repairs.ts';
import type { ChangeRecord, History, StoredRepair } from '../types.ts';

/** What a fix changed. A merge has no record in the index, so all that it brought in is analysed as one change. */
export async function changeOf(
  history: History,
  id: string,
): Promise<{ record: ChangeRecord; repairs: StoredRepair[] }> {
  const [first, second] = history.commit(id).parents;
  if (!second) return { record: await history.record(id), repairs: history.repairs(id) };
  const record = await history.overlay(first!, id);
  const { change, fileIds } = record;
  const sources: FilePair[] = [];
  for (const file of change.files) sources.push(await readVersions(history, file));
  const java = fileIds.flatMap((file, index) => (file === 0 ? [] : [{ index }]));
  return { record, repairs: repairsIn({ change, sources }, java) };
}

/** Null for what is not production Java, or cannot be read. */
export async function readVersions({ repository }: History, file: FileChange): Promise<FilePair> {
  async function read(version: FileVersion | null, earlier: SourceFile | null): Promise<SourceFile | null> {
    const source = version && file.kind === 'production' && (await repository.readBlob(version.blob));
    if (!source || source.length > LARGEST_SOURCE_BYTES) return null;
    return readSourceFile(version.path, source, earlier ?? undefined);
  }
  const before = await read(file.before, null);
  return { before, after: await read(file.after, before) };
}
