import picocolors from 'picocolors';
import { mapSentence, terminalText } from './escape.ts';

export type Colours = ReturnType<typeof picocolors.createColors>;

export function colours(enabled: boolean): Colours {
  return picocolors.createColors(enabled);
}

/** Repository text is coloured, or keeps its backticks where there is no colour. */
export function terminalSentence(sentence: string, paint: Colours): string {
  if (!paint.isColorSupported) return terminalText(sentence);
  return mapSentence(sentence, terminalText, (code) => paint.cyan(terminalText(code)));
}

/** Aligned columns of plain text. Columns of figures are set to the right. */
export function columns(rows: string[][], rightAligned: (column: number) => boolean): string[] {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, cell.length);
  }
  return rows.map((row) =>
    row
      .map((cell, column) => (rightAligned(column) ? cell.padStart(widths[column]!) : cell.padEnd(widths[column]!)))
      .join('  ')
      .trimEnd(),
  );
}

/** A heading stands only above something. */
export function headed(heading: string, lines: string[], paint: Colours): string[] {
  return lines.length > 0 ? [paint.bold(heading), ...lines.map((line) => `  ${line}`)] : [];
}

/** Groups of lines, with a blank line between those that are not empty. */
export function joinBlocks(blocks: string[][]): string {
  return `${blocks.flatMap((block) => (block.length > 0 ? block.join('\n') : [])).join('\n\n')}\n`;
}
