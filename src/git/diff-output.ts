import type { FileDiff, FileVersion, Hunk } from './types.ts';

const COLON = 0x3a;
const NEWLINE = 10;
const HUNK_HEADER = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;

export function isJavaPath(path: string): boolean {
  return path.endsWith('.java');
}

/** Reads `diff-tree --raw -z`, and the `--patch --full-index` that may follow it. */
export function parseDiff(output: Buffer, start: number): FileDiff[] {
  const files: FileDiff[] = [];
  let at = start;
  function field(): string {
    const from = at;
    at = output.indexOf(0, from) + 1;
    return output.toString('utf8', from, at - 1);
  }
  while (output[at] === COLON) {
    const [oldMode, newMode, oldBlob, newBlob, status] = field().slice(1).split(' ');
    const oldPath = field();
    const newPath = status![0] === 'R' ? field() : oldPath;
    const before = regularFile(oldMode!, oldPath, oldBlob!);
    const after = regularFile(newMode!, newPath, newBlob!);
    if (before || after) files.push({ before, after, hunks: null });
  }
  if (output[at] !== 0) return files;
  const patches = parsePatches(output, at + 1);
  for (const file of files) {
    const { before, after } = file;
    const none = '0'.repeat((before ?? after)!.blob.length);
    file.hunks =
      before?.blob === after?.blob ? [] : (patches.get(`${before?.blob ?? none}..${after?.blob ?? none}`) ?? null);
  }
  return files;
}

function regularFile(mode: string, path: string, blob: string): FileVersion | null {
  return mode.startsWith('100') ? { path, blob } : null;
}

/** Hunks by `old..new` blob ids, which spares reading quoted paths. Binary files are left out. */
function parsePatches(output: Buffer, start: number): Map<string, Hunk[]> {
  const patches = new Map<string, Hunk[]>();
  let blobs = '';
  for (let at = start; at < output.length; ) {
    const end = output.indexOf(NEWLINE, at);
    if (end < 0) break;
    // With no context, every line of content starts with a sign, so one letter tells the headers apart.
    const first = String.fromCharCode(output[at]!);
    if (first === 'i') {
      blobs = output.toString('latin1', at, end).split(' ')[1]!;
      patches.set(blobs, []);
    } else if (first === 'B') patches.delete(blobs);
    else if (first === '@') patches.get(blobs)!.push(parseHunk(output.toString('latin1', at, end)));
    at = end + 1;
  }
  return patches;
}

function parseHunk(header: string): Hunk {
  const [, oldStart, oldCount = '1', newStart, newCount = '1'] = HUNK_HEADER.exec(header)!;
  return {
    oldStart: Number(oldStart) + (oldCount === '0' ? 1 : 0),
    oldCount: Number(oldCount),
    newStart: Number(newStart) + (newCount === '0' ? 1 : 0),
    newCount: Number(newCount),
  };
}
