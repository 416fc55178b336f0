import { stringify } from 'csv-stringify/sync';

/** CSV in which no text cell can run as a spreadsheet formula. Numbers stay numbers. */
export function csv(header: string[], rows: (string | number | null)[][]): string {
  return stringify([header, ...rows.map((row) => row.map(disarm))]);
}

// The library's own `escape_formulas` would also turn negative numbers into text.
function disarm(cell: string | number | null): string | number | null {
  return typeof cell === 'string' && /^[=+\-@\t\r＝＋－＠]/.test(cell) ? `'${cell}` : cell;
}
