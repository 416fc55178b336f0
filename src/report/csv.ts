import { stringify } from 'csv-stringify/sync';
import { terminalText } from './escape.ts';

/** CSV in which no text cell can run as a spreadsheet formula, or steer the terminal that shows it. Numbers stay numbers. */
export function csv(header: string[], rows: (string | number | null)[][]): string {
  return stringify([header, ...rows.map((row) => row.map(disarm))]);
}

// The library's own `escape_formulas` would also turn negative numbers into text.
function disarm(cell: string | number | null): string | number | null {
  if (typeof cell !== 'string') return cell;
  const text = terminalText(cell);
  return /^(\t|\s*[=+\-@＝＋－＠])/.test(text) ? `'${text}` : text;
}
