// A unified diff of the hunks that need review. A hunk is given whole or not at all, so that every line and number in
// the patch is true of the real files, and it applies to the old version as well as in reverse to the new one.

import type { FilePair } from '../../changes/matching/types.ts';
import { hunksToReview } from '../../changes/review-hunks.ts';
import { pathOf } from '../../changes/review-lines.ts';
import type { Change, FileChange } from '../../changes/types.ts';
import { UserError } from '../../errors.ts';
import { octalMode } from '../../git/modes.ts';
import type { BlobStore, FileVersion, Hunk } from '../../git/types.ts';
import { type FileText, readTexts } from './file-text.ts';
import { CONTEXT } from './rows.ts';

type Text = Exclude<FileText, string>;

/** `sources` are parallel to the change's files. */
export async function reviewPatch(change: Change, sources: readonly FilePair[], objects: BlobStore): Promise<Buffer> {
  const wanted = hunksToReview(change, sources);
  const files = [...wanted.keys()];
  const texts = await readTexts(files, objects);
  return Buffer.from(files.map((file, at) => filePatch(file, texts[at]!, wanted.get(file)!)).join(''), 'latin1');
}

function filePatch(file: FileChange, text: FileText, wanted: ReadonlySet<Hunk> | null): string {
  if (text === 'missing') {
    const message = `This clone lacks the content of ${pathOf(file)}, so the patch would be incomplete.`;
    throw new UserError('partial-clone', message, 'Clone the repository again without --filter.');
  }
  const { before, after } = file;
  const [from, to] = [before ? quote(`a/${before.path}`) : '/dev/null', after ? quote(`b/${after.path}`) : '/dev/null'];
  const header = `diff --git ${quote(`a/${(before ?? after)!.path}`)} ${quote(`b/${pathOf(file)}`)}\n${modeLines(before, after)}`;
  if (text === 'binary') {
    if (before?.blob === after?.blob) return header;
    const none = '0'.repeat((before ?? after)!.blob.length);
    return `${header}index ${before?.blob ?? none}..${after?.blob ?? none}\nBinary files ${from} and ${to} differ\n`;
  }
  const body = hunksText(text, wanted ?? new Set(text.hunks));
  // A tab tells where a name with spaces ends.
  const [oldName, newName] = [from, to].map((name) => (name.includes(' ') ? `${name}\t` : name));
  return body ? `${header}--- ${oldName}\n+++ ${newName}\n${body}` : header;
}

function modeLines(before: FileVersion | null, after: FileVersion | null): string {
  if (!before) return `new file mode ${octalMode(after!)}\n`;
  if (!after) return `deleted file mode ${octalMode(before)}\n`;
  const modes = before.mode === after.mode ? '' : `old mode ${octalMode(before)}\nnew mode ${octalMode(after)}\n`;
  return before.path === after.path
    ? modes
    : `${modes}rename from ${quote(before.path)}\nrename to ${quote(after.path)}\n`;
}

/** As git writes a path: in quotes, with octal escapes, unless it is plain ASCII. */
function quote(path: string): string {
  const bytes = Buffer.from(path).toString('latin1');
  const escaped = bytes.replace(/[^ -~]|["\\]/g, (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, '0')}`);
  return escaped === bytes ? bytes : `"${escaped}"`;
}

/** Context stops short of a hunk that is left out, since those lines are not the same in both versions. */
function hunksText({ before, after, hunks }: Text, wanted: ReadonlySet<Hunk>): string {
  const endOf = (hunk: Hunk | undefined): number => (hunk ? hunk.oldStart + hunk.oldCount : 1);
  const gapBefore = (at: number): number => (hunks[at]?.oldStart ?? before.length + 1) - endOf(hunks[at - 1]);
  const marked = (sign: string, lines: string[], start: number, length: number): string =>
    lines
      .slice(start - 1, start - 1 + length)
      .map((line) => sign + (line.endsWith('\n') ? line : `${line}\n\\ No newline at end of file\n`))
      .join('');
  let text = '';
  for (let at = 0; at < hunks.length; at++) {
    const first = hunks[at]!;
    if (!wanted.has(first)) continue;
    const lead = Math.min(CONTEXT, gapBefore(at));
    let body = marked(' ', before, first.oldStart - lead, lead);
    for (; ; at++) {
      const hunk = hunks[at]!;
      const gap = gapBefore(at + 1);
      const joins = wanted.has(hunks[at + 1]!) && gap <= 2 * CONTEXT;
      const trail = joins ? gap : Math.min(CONTEXT, gap);
      body += marked('-', before, hunk.oldStart, hunk.oldCount) + marked('+', after, hunk.newStart, hunk.newCount);
      body += marked(' ', before, endOf(hunk), trail);
      if (joins) continue;
      const old = range(first.oldStart - lead, endOf(hunk) + trail);
      text += `@@ -${old} +${range(first.newStart - lead, hunk.newStart + hunk.newCount + trail)} @@\n${body}`;
      break;
    }
  }
  return text;
}

/** An empty range is named by the line before it. */
function range(start: number, end: number): string {
  return `${end === start ? start - 1 : start},${end - start}`;
}
