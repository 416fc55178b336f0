import type { Change, ChangedLine, FileChange } from '../../changes/types.ts';
import type { FileVersion, ObjectStore } from '../../git/types.ts';
import type { DiffRow } from './types.ts';

/** Unchanged lines kept on each side of a change. */
export const CONTEXT = 3;

/** The lines of one side of a change, by path. */
type Texts = Map<string, string[]>;

/** The diff of each of a change's files, in their order. */
export async function diffRows(change: Change, objects: ObjectStore): Promise<DiffRow[][]> {
  const shown = change.files.filter((file) => file.added.length + file.deleted.length > 0);
  const [before, after] = await Promise.all(
    (['before', 'after'] as const).map((side) =>
      readTexts(
        shown.flatMap((file) => file[side] ?? []),
        objects,
      ),
    ),
  );
  return change.files.map((file) => fileRows(file, before!, after!));
}

async function readTexts(versions: FileVersion[], objects: ObjectStore): Promise<Texts> {
  const texts = versions.map(async ({ path, blob }) => {
    const text = new TextDecoder().decode((await objects.readBlob(blob)) ?? undefined);
    return [path, text.replace(/\r?\n$/, '').split(/\r?\n/)] as const;
  });
  return new Map(await Promise.all(texts));
}

function fileRows(file: FileChange, before: Texts, after: Texts): DiffRow[] {
  if (file.added.length + file.deleted.length === 0) return [];
  const oldText = (file.before && before.get(file.before.path)) ?? [];
  const newText = (file.after && after.get(file.after.path)) ?? [];
  const rows: DiffRow[] = [];
  let [oldLine, newLine, deleted, added, sinceChange] = [1, 1, 0, 0, Number.POSITIVE_INFINITY];
  for (;;) {
    const toDeleted = (file.deleted[deleted]?.line ?? Number.POSITIVE_INFINITY) - oldLine;
    const toAdded = (file.added[added]?.line ?? Number.POSITIVE_INFINITY) - newLine;
    if (toDeleted <= 0) {
      rows.push({ oldLine: oldLine++, newLine: null, ...changedRow(file.deleted[deleted++]!, oldText, after) });
      sinceChange = 0;
    } else if (toAdded <= 0) {
      rows.push({ oldLine: null, newLine: newLine++, ...changedRow(file.added[added++]!, newText, before) });
      sinceChange = 0;
    } else {
      const text = newText[newLine - 1];
      if (text === undefined) return rows;
      if (sinceChange++ < CONTEXT || Math.min(toDeleted, toAdded) <= CONTEXT) {
        rows.push({ oldLine, newLine, text, category: null, counterpart: null, difference: null });
      }
      oldLine++;
      newLine++;
    }
  }
}

function changedRow(changed: ChangedLine, own: string[], others: Texts): Omit<DiffRow, 'oldLine' | 'newLine'> {
  const { line, category, counterpart } = changed;
  const text = own[line - 1] ?? '';
  const other = counterpart && others.get(counterpart.path)?.[counterpart.line - 1];
  return { text, category, counterpart, difference: other ? difference(text, other) : null };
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
