import { memoised } from '../../collections.ts';
import type { SourceFile } from '../../java/source-file.ts';
import { isString } from '../../java/tokens.ts';

/** A resource, or one of Java's string literals. */
export interface Text {
  path: string;
  text: string;
  /** Where it starts; 1 if left out. */
  line?: number;
}

/** A place outside Java's own names that may refer to a declaration. */
export interface Mention {
  path: string;
  line: number;
  /** The name as it is written there. */
  spelling: string;
}

const IN_WORD = /[\w\x80-\xff]/;

/** The offsets at which the text holds the word with no letter, digit or underscore on either side. */
export function offsetsOf(text: string, word: string): number[] {
  const offsets: number[] = [];
  for (let at = word ? text.indexOf(word) : -1; at >= 0; at = text.indexOf(word, at + 1)) {
    if (!IN_WORD.test(text[at - 1] ?? '') && !IN_WORD.test(text[at + word.length] ?? '')) offsets.push(at);
  }
  return offsets;
}

/** The first occurrence in the text that counts. */
export function* firstIn(
  { path, text, line = 1 }: Text,
  spelling: string,
  counts: (text: string, start: number, length: number) => boolean,
): Generator<Mention> {
  const offset = offsetsOf(text, spelling).find((at) => counts(text, at, spelling.length));
  if (offset !== undefined) yield { path, line: line + text.slice(0, offset).split('\n').length - 1, spelling };
}

export const stringsOf = memoised(({ path, chunks }: SourceFile): Text[] => {
  const strings: Text[] = [];
  for (const { line, declaration } of chunks) {
    const { tokens, lines } = declaration;
    for (let at = 0; at < tokens.length; at++) {
      if (isString(tokens[at]!)) strings.push({ path, text: tokens[at]!, line: line + lines[at]! });
    }
  }
  return strings;
});
