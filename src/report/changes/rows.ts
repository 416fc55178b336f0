import { changedLines } from '../../changes/lines.ts';
import type { Repeat } from '../../changes/repeats/types.ts';
import type { ChangedLine, FileChange, Place } from '../../changes/types.ts';
import type { BlobStore } from '../../git/types.ts';
import { LARGEST_SOURCE_BYTES } from '../../java/source-file.ts';
import { readable } from '../../java/tokens.ts';
import { type FileText, readTexts } from './file-text.ts';
import type { DiffRow } from './types.ts';

/** Unchanged lines kept on each side of a change. */
export const CONTEXT = 3;
/** A file that is not analysed, such as a lock file, gets no rows if more of its lines change. */
const MOST_PLAIN_LINES = 5000;

type Line = Pick<ChangedLine, 'line' | 'category' | 'counterpart'>;
type Lines = Pick<FileChange, 'before' | 'after'> & { added: Line[]; deleted: Line[] };

/** One side of a change. */
interface Side {
  /** Lines by path. */
  texts: Map<string | undefined, string[] | undefined>;
  /** How many lines of the other side have each place here as their counterpart. */
  claims: Map<string, number>;
  /** The repeated edit that each place is folded into. */
  repeats: Map<string, number>;
}

/** The diff of each file, in their order. */
export async function diffRows(
  files: readonly FileChange[],
  repeats: readonly Repeat[],
  objects: BlobStore,
): Promise<DiffRow[][]> {
  const texts = await readTexts(files, objects, LARGEST_SOURCE_BYTES);
  const [before, after] = (['before', 'after'] as const).map(
    (version): Side => ({
      texts: new Map(
        texts.map((text, at) => [files[at]![version]?.path, typeof text === 'string' ? [] : text[version]]),
      ),
      claims: claims(files.flatMap((file) => (version === 'before' ? file.added : file.deleted))),
      repeats: new Map(),
    }),
  );
  const oldPaths = new Map(files.map((file) => [file.after?.path, file.before?.path]));
  for (const [index, { places }] of repeats.entries()) {
    for (const { path, added, deleted } of places.slice(1)) {
      for (const line of added) after!.repeats.set(key({ path, line }), index);
      for (const line of deleted) before!.repeats.set(key({ path: oldPaths.get(path)!, line }), index);
    }
  }
  return files.map((file, at) => fileRows(file.hunks ? file : plainLines(file, texts[at]!), before!, after!));
}

function plainLines({ before, after }: FileChange, text: FileText): Lines {
  const hunks = typeof text === 'string' ? [] : text.hunks;
  const [deleted, added] = [changedLines(hunks, 'before'), changedLines(hunks, 'after')];
  if (deleted.length + added.length > MOST_PLAIN_LINES) return { before, after, added: [], deleted: [] };
  return {
    before,
    after,
    added: added.map((line) => ({ line, category: 'Add', counterpart: null })),
    deleted: deleted.map((line) => ({ line, category: 'Delete', counterpart: null })),
  };
}

function claims(lines: ChangedLine[]): Side['claims'] {
  const counts = new Map<string, number>();
  for (const { counterpart } of lines) {
    if (counterpart) counts.set(key(counterpart), (counts.get(key(counterpart)) ?? 0) + 1);
  }
  return counts;
}

function key({ path, line }: Place): string {
  return `${path}:${line}`;
}

function textAt({ texts }: Side, { path, line }: Place): string | undefined {
  const bytes = texts.get(path)?.[line - 1];
  return bytes && readable(bytes).replace(/^\ufeff|\r?\n$/g, '');
}

function fileRows(file: Lines, before: Side, after: Side): DiffRow[] {
  if (file.added.length + file.deleted.length === 0) return [];
  const rows: DiffRow[] = [];
  let [oldLine, newLine, deleted, added, sinceChange] = [1, 1, 0, 0, Number.POSITIVE_INFINITY];
  for (;;) {
    const toDeleted = (file.deleted[deleted]?.line ?? Number.POSITIVE_INFINITY) - oldLine;
    const toAdded = (file.added[added]?.line ?? Number.POSITIVE_INFINITY) - newLine;
    if (toDeleted <= 0) {
      rows.push({
        oldLine: oldLine++,
        newLine: null,
        ...changedRow(file.deleted[deleted++]!, file.before!.path, before, after),
      });
      sinceChange = 0;
    } else if (toAdded <= 0) {
      rows.push({
        oldLine: null,
        newLine: newLine++,
        ...changedRow(file.added[added++]!, file.after!.path, after, before),
      });
      sinceChange = 0;
    } else {
      const path = file.after?.path;
      if (path === undefined || newLine > after.texts.get(path)!.length) return rows;
      if (sinceChange++ < CONTEXT || Math.min(toDeleted, toAdded) <= CONTEXT) {
        const text = textAt(after, { path, line: newLine })!;
        rows.push({ oldLine, newLine, text, category: null, counterpart: null, difference: null, repeat: null });
      }
      oldLine++;
      newLine++;
    }
  }
}

function changedRow(changed: Line, path: string, own: Side, others: Side): Omit<DiffRow, 'oldLine' | 'newLine'> {
  const { line, category, counterpart } = changed;
  const text = textAt(own, { path, line }) ?? '';
  // Where a statement was split or joined, comparing single lines would mark the wrong words.
  const isPair = counterpart && own.claims.get(key({ path, line })) === 1 && others.claims.get(key(counterpart)) === 1;
  const other = isPair && textAt(others, counterpart);
  const repeat = own.repeats.get(key({ path, line })) ?? null;
  return { text, category, counterpart, difference: other ? difference(text, other) : null, repeat };
}

/** What is left of a line, in whole words, between the start and the end that it shares with the other. */
function difference(text: string, other: string): DiffRow['difference'] {
  const [ours, theirs] = [text, other].map((line) => line.trim().match(/[\p{L}\p{N}_$]+|./gu) ?? []);
  const shortest = Math.min(ours!.length, theirs!.length);
  let head = 0;
  while (head < shortest && ours![head] === theirs![head]) head++;
  let tail = 0;
  while (head + tail < shortest && ours!.at(-1 - tail) === theirs!.at(-1 - tail)) tail++;
  if (head + tail === 0 || head + tail === ours!.length) return null;
  const start = text.length - text.trimStart().length + ours!.slice(0, head).join('').length;
  return [start, start + ours!.slice(head, ours!.length - tail).join('').length];
}
