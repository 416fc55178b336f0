import { Scanner } from '../../java/scanner.ts';
import { LARGEST_SOURCE_BYTES } from '../../java/source-file.ts';

/** The tokens of each line that holds logic, by line number. Braces, imports and comments hold none. */
export type CodeLines = ReadonlyMap<number, readonly string[]>;

const STRUCTURE = /^([^\w"'\x80-\xff]+|else|try|finally)$/;

export function codeLines(source: Buffer | null): CodeLines {
  const lines = new Map<number, string[]>();
  if (!source || source.length > LARGEST_SOURCE_BYTES) return lines;
  const scanner = new Scanner(source);
  for (let token = scanner.next(); token !== ''; token = scanner.next()) {
    const line = lines.get(scanner.tokenLine + 1);
    if (line) line.push(token);
    else lines.set(scanner.tokenLine + 1, [token]);
  }
  for (const [line, tokens] of lines) {
    if (tokens[0] === 'import' || tokens[0] === 'package' || tokens.every((token) => STRUCTURE.test(token)))
      lines.delete(line);
  }
  return lines;
}

/** What a change really adds and removes, as pairs of neighbouring tokens, which survive a change of layout. */
export interface Phrases {
  added: Set<string>;
  removed: Set<string>;
}

export function changedPhrases(before: Iterable<readonly string[]>, after: Iterable<readonly string[]>): Phrases {
  const [removed, added] = [phrasesOf(before), phrasesOf(after)];
  for (const phrase of removed) if (added.delete(phrase)) removed.delete(phrase);
  return { added, removed };
}

function phrasesOf(lines: Iterable<readonly string[]>): Set<string> {
  const phrases = new Set<string>();
  for (const tokens of lines) for (let at = 1; at < tokens.length; at++) phrases.add(`${tokens[at - 1]} ${tokens[at]}`);
  return phrases;
}
