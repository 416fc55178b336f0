import { Scanner } from '../java/scanner.ts';
import { readable } from '../java/tokens.ts';
import { quoted } from '../words.ts';
import type { Site } from './matching/types.ts';

const LONGEST_QUOTE = 60;

/** A statement's own tokens as they are written, which takes scanning the member again. */
export function quoteStatement({ element: { file, chunk, tokens }, statement: { own } }: Site): string {
  const indexes = tokens[own.at(-1)!] === ';' ? own.slice(0, -1) : own;
  const scanner = new Scanner(file.source.subarray(chunk.start, chunk.end));
  const wanted = new Set(indexes);
  let text = '';
  for (let at = 0; at <= (indexes.at(-1) ?? -1); at++) {
    const end = scanner.position;
    const token = scanner.next();
    if (wanted.has(at)) text += (text && scanner.tokenStart > end ? ' ' : '') + token;
  }
  text = readable(text).replace(/\s+/g, ' ');
  return quoted(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE - 1)}…` : text);
}
