import { LRUCache } from 'lru-cache';
import type { FilePair } from '../../changes/matching/types.ts';
import type { FileChange } from '../../changes/types.ts';
import { memoised } from '../../collections.ts';
import { LARGEST_SOURCE_BYTES, readSourceFile, type SourceFile } from '../../java/source-file.ts';
import { repairsIn } from '../steps/repairs.ts';
import type { ChangeRecord, History, StoredRepair } from '../types.ts';

/** The same files are fixed again and again, and only the members that differ from the last version are scanned. */
const latestVersions = memoised(
  (_: History) =>
    new LRUCache<string, SourceFile>({
      maxSize: 2 * LARGEST_SOURCE_BYTES,
      sizeCalculation: ({ source }) => source.length + 1,
    }),
);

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
export async function readVersions(history: History, file: FileChange): Promise<FilePair> {
  if (file.kind !== 'production') return { before: null, after: null };
  const versions = [file.before, file.after];
  const blobs = await Promise.all(versions.map((version) => version && history.repository.readBlob(version.blob)));
  const latest = latestVersions(history);
  const [before = null, after = null] = blobs.map((source, side) => {
    if (!source || source.length > LARGEST_SOURCE_BYTES) return null;
    const { path } = versions[side]!;
    const read = readSourceFile(path, source, latest.get(path));
    latest.set(path, read);
    return read;
  });
  return { before, after };
}
