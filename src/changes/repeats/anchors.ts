// Where an insertion or a deletion stands. What it does depends on that, so repeats of it must stand alike.
import { tokensOn } from '../../java/lines.ts';
import type { SourceFile } from '../../java/source-file.ts';
import { closes, isLiteral, isName, opens, partner, type Range } from '../../java/tokens.ts';
import type { Passage } from './passages.ts';

/** How far above a new line the code before it is looked for. */
const NEAR_LINES = 20;

/** A literal, or a name that is neither called nor an annotation's. */
export function isValue(token: string | null, at: number, tokens: readonly (string | null)[]): boolean {
  return token !== null && (isLiteral(token) || (isName(token) && tokens[at + 1] !== '(' && tokens[at - 1] !== '@'));
}

/** The call around a token, and which of its arguments holds it. */
export function argument(tokens: string[], index: number): (string | number)[] {
  let commas = 0;
  let at = index - 1;
  for (; at >= 0 && !opens(tokens[at]); at--) {
    if (closes(tokens[at])) at = partner(tokens, at);
    else if (tokens[at] === ',') commas++;
  }
  return [tokens[at - 1] ?? '', commas];
}

/** What an insertion or a deletion stands between: the calls by name, and values only as such. */
export function neighbours(tokens: string[], { start, end }: Range): string[] {
  const left = tokens[start - 1] === ')' ? partner(tokens, start - 1) - 1 : start - 1;
  const right = tokens[end] === '.' ? end + 1 : end;
  return [shape(tokens, left), tokens[end] === '.' ? `.${shape(tokens, right)}` : closing(shape(tokens, right))];
}

function closing(token: string): string {
  return [')', ';', ',', ''].includes(token) ? ')' : token;
}

function shape(tokens: readonly string[], at: number): string {
  return isValue(tokens[at] ?? null, at, tokens) ? '_' : (tokens[at] ?? '');
}

/** New statements do the same only at the same point: first in their block, last in it, or after a like line. */
export function position({ added }: Passage, file: SourceFile): unknown[] {
  const { line, depth, code } = added[0]!;
  const last = added.at(-1)!;
  const isDeclaration = depth === 0 && (code[0] === '@' || [';', '}'].includes(last.code.at(-1)!));
  if (isDeclaration) return [];
  const above = nearestCode(file, line, -1);
  if (above.at(-1) === '{') return [depth, 'first'];
  if (nearestCode(file, last.line, 1)[0] === '}') return [depth, 'last'];
  return [depth, above.map((_, at) => shape(above, at))];
}

function nearestCode(file: SourceFile, line: number, step: number): string[] {
  for (let distance = 1; distance <= NEAR_LINES; distance++) {
    const tokens = tokensOn(file, line + step * distance);
    if (tokens.length > 0) return tokens;
  }
  return [];
}
