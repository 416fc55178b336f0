import pLimit from 'p-limit';
import { align } from '../../changes/matching/align.ts';
import type { BlobStore, FileDiff, FileVersion, Hunk } from '../../git/types.ts';

const READ_AT_ONCE = 64;
/** Git takes a file to be binary if it finds a zero among so many of its first bytes. */
const SNIFFED_BYTES = 8000;

/** Lines have their line ends, and one character for each byte. */
export type FileText = { before: string[]; after: string[]; hunks: Hunk[] } | 'binary' | 'missing';

/** Both versions of each file, with hunks also where the analysis asked git for none. Past `mostBytes`, those count as binary. */
export function readTexts(files: readonly FileDiff[], objects: BlobStore, mostBytes = Infinity): Promise<FileText[]> {
  return pLimit(READ_AT_ONCE).map(files, async (file): Promise<FileText> => {
    const [old, current] = await Promise.all([contentOf(file.before, objects), contentOf(file.after, objects)]);
    if (!old || !current) return 'missing';
    if (
      !file.hunks &&
      [old, current].some((bytes) => bytes.length > mostBytes || bytes.subarray(0, SNIFFED_BYTES).includes(0))
    )
      return 'binary';
    const [before, after] = [linesOf(old), linesOf(current)];
    return { before, after, hunks: file.hunks ?? hunksOf(before, after) };
  });
}

async function contentOf(version: FileVersion | null, objects: BlobStore): Promise<Buffer | null> {
  if (!version) return Buffer.alloc(0);
  return version.mode === 'submodule'
    ? Buffer.from(`Subproject commit ${version.blob}\n`)
    : objects.readBlob(version.blob);
}

function linesOf(content: Buffer): string[] {
  return content.toString('latin1').match(/[^\n]*\n|[^\n]+/g) ?? [];
}

function hunksOf(before: string[], after: string[]): Hunk[] {
  const hunks: Hunk[] = [];
  let [i, j] = [0, 0];
  for (const [x, y] of [...align(before, after), [before.length, after.length] as const]) {
    if (x > i || y > j) hunks.push({ oldStart: i + 1, oldCount: x - i, newStart: j + 1, newCount: y - j });
    [i, j] = [x + 1, y + 1];
  }
  return hunks;
}
