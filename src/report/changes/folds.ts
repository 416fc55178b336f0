import { type Category, needsReview } from '../../changes/categories.ts';
import type { Repeat } from '../../changes/repeats/types.ts';
import { placeName } from '../../checks/phrases.ts';
import { count } from '../../words.ts';
import { editName } from '../repeats.ts';
import { CONTEXT } from './rows.ts';
import type { ChangedFile, DiffRow } from './types.ts';

/** Rows to show, or, with a sentence that stands for them, rows to fold away. */
export interface Run {
  rows: DiffRow[];
  fold: string | null;
}

/** Folds away every row that is not next to one to read or one that is `noted`, and all of a generated file. */
export function runsOf(
  { rows = [], kind }: ChangedFile,
  repeats: readonly Repeat[],
  noted?: ReadonlySet<DiffRow>,
): Run[] {
  if (kind === 'generated' && rows.length > 0) {
    return [{ rows, fold: `${count(rows.filter((row) => row.category).length, 'line')} of generated or ignored code` }];
  }
  const shown = shownRows(rows, (row) => isToRead(row) || Boolean(noted?.has(row)));
  const runs: Run[] = [];
  for (let start = 0, end = 1; start < rows.length; end++) {
    if (shown[end] === shown[start]) continue;
    const run = rows.slice(start, end);
    if (shown[start]) runs.push({ rows: run, fold: null });
    else if (run.some((row) => row.category)) runs.push({ rows: run, fold: foldSentence(run, repeats) });
    start = end;
  }
  return runs;
}

/**
 * The rows that need review, and those near them. A stretch of discounted rows is shown whole or not at all, since half
 * of it would look like code that was removed or added. Repeats are never shown.
 */
function shownRows(rows: DiffRow[], isWanted: (row: DiffRow) => boolean): boolean[] {
  const shown = rows.map(() => false);
  for (const [index, row] of rows.entries()) {
    if (isWanted(row)) shown.fill(true, Math.max(0, index - CONTEXT), index + CONTEXT + 1);
  }
  for (let start = 0, end = 0; start < rows.length; start = ++end) {
    while (rows[end]?.category && !isWanted(rows[end]!)) end++;
    const isShort = end - start <= CONTEXT && rows.slice(start, end).every(({ repeat }) => repeat === null);
    shown.fill(isShort && shown.slice(start, end).includes(true), start, end);
  }
  return shown;
}

export function isReviewed({ category }: DiffRow): boolean {
  return category !== null && needsReview(category);
}

/** It needs review, and repeats no edit that is shown elsewhere. */
export function isToRead(row: DiffRow): boolean {
  return isReviewed(row) && row.repeat === null;
}

/** Whether unchanged lines were left out between two rows. */
export function isApart(row: DiffRow, previous: DiffRow | undefined): boolean {
  return Boolean(row.oldLine && row.newLine && previous?.newLine && row.newLine > previous.newLine + 1);
}

export function sign({ oldLine, newLine }: DiffRow): string {
  if (oldLine === null) return '+';
  return newLine === null ? '-' : ' ';
}

/** A word for a row whose category says more than its sign, such as `refactoring + edit`. */
export function label({ category, repeat }: DiffRow): string {
  if (repeat !== null) return 'repeat';
  const words = category ? tactics(category) : [];
  return words.every((word) => word === 'edit') ? '' : words.join(' + ');
}

export function tactics(category: Category): string[] {
  return category
    .toLowerCase()
    .split('_')
    .filter((word) => word !== 'add' && word !== 'delete');
}

function foldSentence(rows: DiffRow[], repeats: readonly Repeat[]): string {
  const changed = rows.filter((row) => row.category);
  const kinds = new Set(changed.flatMap((row) => (row.repeat === null ? tactics(row.category!) : [])));
  const repeated = [...new Set(changed.flatMap(({ repeat }) => repeat ?? []))].map((at) => editName(repeats[at]!));
  const moved = changed.find((row) => row.category!.endsWith('_Move') && row.counterpart);
  const place = moved && placeName(moved.counterpart!);
  const where = moved ? ` (${moved.newLine ? 'from' : 'now at'} ${place})` : '';
  const words: Record<string, string> = { move: `moved${where}`, cosmetic: 'comments, layout or imports' };
  const causes = [...repeated.map((name) => `again ${name}`), ...[...kinds].map((kind) => words[kind] ?? kind)];
  return `${count(changed.length, 'line')}: ${causes.join('; ')}`;
}
