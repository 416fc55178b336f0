import { hash } from 'node:crypto';
import { gunzipSync, gzipSync } from 'node:zlib';
import type { FileVersion } from '../../git/types.ts';
import type { History } from '../../history/types.ts';
import type { Point } from '../timeline/timeline.ts';
import type { FileOutline, Outlines } from './outlines.ts';

/** A file's outline, with the identity of the file and those of its entries. */
export interface IdentifiedFile {
  outline: FileOutline;
  id: number;
  ids: number[];
}

/** Raise it when an outline would differ. */
const VERSION = 3;

/**
 * Null for a file that the clone lacks. A tag's files are kept in the index, since every later ranking reads them
 * again. A branch's are not, since it moves on.
 */
export async function identifiedFiles(
  history: History,
  outlines: Outlines,
  point: Point,
  files: FileVersion[],
): Promise<(IdentifiedFile | null)[]> {
  const name = `release-files-${VERSION}-${hash('sha1', [point.code, ...files.map(({ path }) => path)].join('\0'))}`;
  const stored = history.derived.read(name);
  if (stored) return JSON.parse(gunzipSync(stored).toString());

  const snapshot = await history.at(point.code);
  const read = await Promise.all(files.map(({ blob }) => outlines(blob)));
  const identified = read.map((outline, place) => {
    if (outline?.inLfs) return { outline, id: 0, ids: [] };
    const lineage = outline && snapshot.file(files[place]!.path);
    return lineage && { outline, id: lineage.id, ids: outline.entries.map(([, key]) => lineage.elementId(key)) };
  });
  if (point.tag) history.derived.write(name, gzipSync(JSON.stringify(identified), { level: 1 }));
  return identified;
}
