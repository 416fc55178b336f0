import { maxOf } from '../../totals.ts';
import { terminalText } from '../escape.ts';
import { type Colours, joinBlocks, terminalSentence } from '../terminal.ts';
import { isApart, isReviewed, isToRead, label, runsOf, sign } from './folds.ts';
import { changeTitle, conclusion, fileTitle, isJava, sections } from './summary.ts';
import type { ChangedFile, Changes, DiffRow } from './types.ts';

/** A diff in which discounted lines are dimmed, and folded away unless `unfolded`. */
export function changesText(changes: Changes, paint: Colours, unfolded = false): string {
  const summary = sections(changes).map(({ heading, warning, sentences }) => [
    paint.bold(warning ? paint.yellow(heading) : heading),
    ...sentences.map((sentence) => `  ${terminalSentence(sentence, paint)}`),
  ]);
  const blocks = [
    [paint.bold(paint.yellow(terminalText(changeTitle(changes))))],
    ...changes.files.filter(isJava).map((file) => fileLines(file, changes, paint, unfolded)),
    ...summary,
    [conclusion(changes, paint.bold)],
  ];
  return joinBlocks(blocks);
}

function fileLines(file: ChangedFile, { repeats }: Changes, paint: Colours, unfolded: boolean): string[] {
  const { name, remark } = fileTitle(file);
  const rows = file.rows ?? [];
  const width = String(maxOf(rows, (row) => row.newLine ?? row.oldLine!)).length;
  const ellipsis = '⋯'.padStart(width + 2);
  const lines = [paint.bold(terminalText(name)) + (remark ? paint.dim(` (${terminalText(remark)})`) : '')];
  let previous: DiffRow | undefined;
  for (const run of unfolded ? [{ rows, fold: null }] : runsOf(file, repeats)) {
    if (run.fold) {
      lines.push(paint.dim(`${ellipsis}   ${terminalSentence(run.fold, paint)}`));
      previous = undefined;
      continue;
    }
    for (const row of run.rows) {
      if (isApart(row, previous)) lines.push(paint.dim(ellipsis));
      lines.push(
        `${paint.dim(String(row.newLine ?? row.oldLine).padStart(width + 2))} ${rowText(row, paint, unfolded)}`.trimEnd(),
      );
      previous = row;
    }
  }
  return lines;
}

function rowText(row: DiffRow, paint: Colours, labelAll: boolean): string {
  const plain = `${sign(row)} ${terminalText(row.text)}`;
  if (!row.category) return plain;
  // By default, only code that a reviewer may skip says why.
  const labelled = labelAll || (!isToRead(row) && row.category !== 'Cosmetic');
  const tag = labelled && label(row) && row.text.trim() ? paint.dim(`  ‹${label(row)}›`) : '';
  if (!(labelAll ? isReviewed(row) : isToRead(row))) return paint.dim(plain) + tag;
  const [start, end] = row.difference ?? [0, 0];
  const [head, differing, tail] = [row.text.slice(0, start), row.text.slice(start, end), row.text.slice(end)];
  const text = terminalText(head) + (differing && paint.inverse(terminalText(differing))) + terminalText(tail);
  return (row.newLine ? paint.green : paint.red)(`${sign(row)} ${text}`) + tag;
}
