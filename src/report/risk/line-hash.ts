const WINDOW = 100;
const BASE = 37n;
const END_OF_FILE = '\uffff';

/**
 * The fingerprint by which GitHub's code scanning follows an alert from one upload to the next: a polynomial hash of
 * the hundred UTF-16 units from the line's start, blanks aside, and which of the lines with that text it is.
 */
export function lineHash(source: string, line: number): string {
  const text = source.replace(/\r\n?/g, '\n').replace(/[ \t]/g, '') + END_OF_FILE;
  const starts = [0];
  while (starts.length < line) starts.push(text.indexOf('\n', starts.at(-1)) + 1);
  const start = starts.at(-1)!;
  const window = text.slice(start, start + WINDOW);
  const occurrence = starts.filter((other) => text.startsWith(window, other)).length;
  let hash = 0n;
  for (const unit of window.padEnd(WINDOW, '\0').split('')) {
    hash = BigInt.asUintN(64, hash * BASE + BigInt(unit.charCodeAt(0)));
  }
  return `${hash.toString(16)}:${occurrence}`;
}
