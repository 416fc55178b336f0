import { createHash } from 'node:crypto';
import { Analyser } from '../../src/changes/analyser.ts';
import { align } from '../../src/changes/matching/align.ts';
import type { Change } from '../../src/changes/types.ts';
import type { FileVersion, Hunk } from '../../src/git/types.ts';

export type Files = Record<string, string | Buffer>;

/** Two trees in memory with their diff, so that thousands of small cases need no git. */
export function treesOf(before: Files, after: Files) {
  const blobs = new Map<string, Buffer>();
  const version = (files: Files, path: string): FileVersion | null => {
    if (!(path in files)) return null;
    const blob = createHash('sha1').update(files[path]!).digest('hex');
    blobs.set(blob, Buffer.from(files[path]!));
    return { path, blob };
  };
  const all = [...new Set([...Object.keys(before), ...Object.keys(after)])].map((path) => ({
    before: version(before, path),
    after: version(after, path),
    hunks: path.endsWith('.java') ? hunksOf(before[path] ?? '', after[path] ?? '') : null,
  }));
  const objects = {
    readBlob: async (id: string) => blobs.get(id) ?? null,
    changedFiles: async () => all.map((file) => ({ before: null, after: file.before, hunks: null })),
  };
  const files = all.filter((file) => file.before?.blob !== file.after?.blob);
  return { objects, blobs, diff: { before: 'before', after: 'after', files } };
}

function linesOf(text: string | Buffer): string[] {
  return (
    Buffer.from(text)
      .toString('latin1')
      .match(/[^\n]*\n|[^\n]+/g) ?? []
  );
}

function hunksOf(before: string | Buffer, after: string | Buffer): Hunk[] {
  const [a, b] = [linesOf(before), linesOf(after)];
  const hunks: Hunk[] = [];
  let [i, j] = [0, 0];
  for (const [x, y] of [...align(a, b), [a.length, b.length] as const]) {
    if (x > i || y > j) hunks.push({ oldStart: i + 1, oldCount: x - i, newStart: j + 1, newCount: y - j });
    [i, j] = [x + 1, y + 1];
  }
  return hunks;
}

/** A string stands for the one file `A.java`. */
export function analyse(before: Files | string, after: Files | string, budget?: number) {
  const [old, current] = [before, after].map((files) => (typeof files === 'string' ? { 'A.java': files } : files));
  const { objects, diff } = treesOf(old!, current!);
  return new Analyser(objects, { budget }).analyse(diff);
}

/** The categories of a file's added or deleted lines, by line. */
export function categories(change: Change, side: 'added' | 'deleted' = 'added', path = 'A.java') {
  const file = change.files.find((each) => (each.after ?? each.before)!.path === path)!;
  return Object.fromEntries(file[side].map(({ line, category }) => [line, category]));
}
