import type { Annotation } from './header.ts';
import type { Element } from './source-file.ts';
import { argumentsAt, isString, skipName, spell } from './tokens.ts';

/** The package that stands before an annotation's name where it is used; usually empty. */
export function writtenPackage({ tokens }: Element, { start }: Annotation): string {
  return spell(tokens, { start: start + 1, end: skipName(tokens, start + 1) - 2 });
}

/** The tokens of each of an annotation's values, by the name of its element. */
export function valuesOf({ tokens }: Element, { start, end }: Annotation): Map<string, readonly string[]> {
  const open = skipName(tokens, start + 1);
  const values = new Map<string, readonly string[]>();
  for (const value of open < end ? argumentsAt(tokens, open) : []) {
    const named = tokens[value.start + 1] === '=';
    values.set(named ? tokens[value.start]! : 'value', tokens.slice(value.start + (named ? 2 : 0), value.end));
  }
  return values;
}

/** An annotation's string literals, with their quotes. */
export function stringsIn({ tokens }: Element, { start, end }: Annotation): string[] {
  return tokens.slice(start, end).filter(isString);
}
