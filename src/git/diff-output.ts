import { createHash } from 'node:crypto';
import { fileVersion, isRegularFile } from './modes.ts';
import type { FileDiff, Hunk, Patch } from './types.ts';

const COLON = 0x3a;
const NEWLINE = 10;
const PLUS = 0x2b;
const MINUS = 0x2d;
const BACKSLASH = 0x5c;
const HUNK_HEADER = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;

export function unpatched(files: FileDiff[]): Patch {
  return { files, patchId: null, texts: new Map() };
}

/** Reads `diff-tree --raw -z`, and the `--patch --full-index` that may follow it. */
export function parseDiff(output: Buffer, start: number): Patch {
  const files: FileDiff[] = [];
  let at = start;
  function field(): string {
    const from = at;
    at = output.indexOf(0, from) + 1;
    return output.toString('utf8', from, at - 1);
  }
  while (output[at] === COLON) {
    const { 0: oldMode, 1: newMode, 2: oldBlob, 3: newBlob, 4: status } = field().slice(1).split(' ');
    const oldPath = field();
    const newPath = status![0] === 'R' ? field() : oldPath;
    const before = fileVersion(oldMode!, oldPath, oldBlob!);
    const after = fileVersion(newMode!, newPath, newBlob!);
    // The type changed, as when a link takes a file's place.
    if (status === 'T') files.push({ before, after: null, hunks: null }, { before: null, after, hunks: null });
    else files.push({ before, after, hunks: null });
  }
  if (output[at] !== 0) return unpatched(files);
  const { patches, patchId } = parsePatches(output, at + 1);
  const texts = new Map<FileDiff, Buffer>();
  for (const file of files) {
    const { before, after } = file;
    if (!isRegularFile((before ?? after)!)) continue;
    const none = '0'.repeat((before ?? after)!.blob.length);
    const patch = patches.get(`${before?.blob ?? none}..${after?.blob ?? none}`);
    file.hunks = before?.blob === after?.blob ? [] : (patch?.hunks ?? null);
    if (patch) texts.set(file, output.subarray(patch.start, patch.end));
  }
  return { files, patchId, texts };
}

/** A file's new bytes, from its old ones and the text of its hunks. */
export function applyPatch(old: Buffer, hunks: readonly Hunk[], text: Buffer): Buffer {
  const patched = Buffer.allocUnsafe(old.length + text.length);
  let from = 0;
  let to = 0;
  let at = 0;
  let line = 1;
  for (const { oldStart, oldCount } of hunks) {
    const start = skipLines(old, from, oldStart - line);
    to += old.copy(patched, to, from, start);
    from = skipLines(old, start, oldCount);
    line = oldStart + oldCount;
    do at = skipLines(text, at, 1);
    while (text[at] === MINUS || text[at] === BACKSLASH);
    for (; text[at] === PLUS; at++) {
      do patched[to++] = text[++at]!;
      while (text[at] !== NEWLINE);
    }
    // Git's note that the file ends without a line feed.
    if (text[at] === BACKSLASH) to--;
  }
  return patched.subarray(0, to + old.copy(patched, to, from));
}

interface FilePatch {
  hunks: Hunk[];
  start: number;
  end: number;
}

/** Hunks by `old..new` blob ids, which spares reading quoted paths. Binary files are left out. */
function parsePatches(output: Buffer, start: number): { patches: Map<string, FilePatch>; patchId: string | null } {
  const patches = new Map<string, FilePatch>();
  const text = createHash('sha1');
  let hasText = false;
  let blobs = '';
  for (let at = start; at < output.length; ) {
    let end = skipLines(output, at, 1);
    // With no context, every line of content starts with a sign, so one letter tells the headers apart.
    const first = String.fromCharCode(output[at]!);
    if (first === 'i') {
      blobs = output.toString('latin1', at, end - 1).split(' ')[1]!;
      patches.set(blobs, { hunks: [], start: 0, end: 0 });
    } else if (first === 'B') patches.delete(blobs);
    else if (first === '@') {
      const patch = patches.get(blobs)!;
      if (patch.hunks.push(parseHunk(output.toString('latin1', at, end))) === 1) patch.start = at;
      const content = end;
      while (isSign(output[end])) end = skipLines(output, end, 1);
      text.update(output.subarray(content, end));
      patch.end = end;
      hasText = true;
    }
    at = end;
  }
  return { patches, patchId: hasText ? text.digest('hex').slice(0, 16) : null };
}

function isSign(byte: number | undefined): boolean {
  return byte === PLUS || byte === MINUS || byte === BACKSLASH;
}

function skipLines(bytes: Buffer, start: number, count: number): number {
  const { length } = bytes;
  let at = start;
  for (let left = count; left > 0 && at < length; ) if (bytes[at++] === NEWLINE) left--;
  return at;
}

function parseHunk(header: string): Hunk {
  const { 1: oldStart, 2: oldCount = '1', 3: newStart, 4: newCount = '1' } = HUNK_HEADER.exec(header)!;
  return {
    oldStart: Number(oldStart) + (oldCount === '0' ? 1 : 0),
    oldCount: Number(oldCount),
    newStart: Number(newStart) + (newCount === '0' ? 1 : 0),
    newCount: Number(newCount),
  };
}
