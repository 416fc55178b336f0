import { createHash } from 'node:crypto';
import type { FileDiff, FileVersion, Hunk, Patch } from './types.ts';

const COLON = 0x3a;
const NEWLINE = 10;
const SIGNS = new Set(Buffer.from('+-\\'));
const HUNK_HEADER = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;

export function isJavaPath(path: string): boolean {
  return path.endsWith('.java');
}

/** Reads `diff-tree --raw -z`, and the `--patch --full-index` that may follow it. */
export function parseDiff(output: Buffer, start: number): Patch {
  const files: FileDiff[] = [];
  const folders: string[] = [];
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
    if (newMode === '040000') folders.push(newBlob!);
    const before = regularFile(oldMode!, oldPath, oldBlob!);
    const after = regularFile(newMode!, newPath, newBlob!);
    if (before || after) files.push({ before, after, hunks: null });
  }
  if (output[at] !== 0) return { files, folders, patchId: null };
  const { patches, patchId } = parsePatches(output, at + 1);
  for (const file of files) {
    const { before, after } = file;
    const none = '0'.repeat((before ?? after)!.blob.length);
    file.hunks =
      before?.blob === after?.blob ? [] : (patches.get(`${before?.blob ?? none}..${after?.blob ?? none}`) ?? null);
  }
  return { files, folders, patchId };
}

function regularFile(mode: string, path: string, blob: string): FileVersion | null {
  return mode.startsWith('100') ? { path, blob } : null;
}

/** Hunks by `old..new` blob ids, which spares reading quoted paths. Binary files are left out. */
function parsePatches(output: Buffer, start: number): { patches: Map<string, Hunk[]>; patchId: string | null } {
  const patches = new Map<string, Hunk[]>();
  const text = createHash('sha1');
  let hasText = false;
  let blobs = '';
  for (let at = start; at < output.length; ) {
    let end = lineEnd(output, at);
    // With no context, every line of content starts with a sign, so one letter tells the headers apart.
    const first = String.fromCharCode(output[at]!);
    if (first === 'i') {
      blobs = output.toString('latin1', at, end - 1).split(' ')[1]!;
      patches.set(blobs, []);
    } else if (first === 'B') patches.delete(blobs);
    else if (first === '@') {
      patches.get(blobs)!.push(parseHunk(output.toString('latin1', at, end)));
      const content = end;
      while (SIGNS.has(output[end]!)) end = lineEnd(output, end);
      text.update(output.subarray(content, end));
      hasText = true;
    }
    at = end;
  }
  return { patches, patchId: hasText ? text.digest('hex').slice(0, 16) : null };
}

function lineEnd(output: Buffer, start: number): number {
  let at = start;
  while (at < output.length && output[at] !== NEWLINE) at++;
  return at + 1;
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
