import { expect, test } from 'vitest';
import { Scanner } from '../../src/java/scanner.ts';

/** `#` stands for a backslash. */
function scan(text) {
  const scanner = new Scanner(Buffer.from(text.replaceAll('#', '\\')));
  const tokens = [];
  for (let token = scanner.next(); token; token = scanner.next()) tokens.push(token.replaceAll('\\', '#'));
  return { tokens, invalid: scanner.invalid };
}

test.each([
  ['// #u000a live', ['live']],
  ['// #uu000D live', ['live']],
  ['// ##u000a dead', []],
  ['// ###u000a live', ['live']],
  ['/* #u002a/ live', ['live']],
  ['/* *#u002f live', ['live']],
  ['/* #u002a#u002F live', ['live']],
  ['/* #u002a #u002f #u000a dead */', []],
  ['/#u002a/ dead */', []],
  ['#u002f/ /*\nlive // */', ['live']],
  ['/* #u002a/ " */ /* " live // */', ['" */ /* "', 'live']],
  ["'#u005c'' a", ["'#u005c''", 'a']],
  ["'#u005c#u005c' a", ["'#u005c#u005c'", 'a']],
  ['"#u005c" /* " a', ['"#u005c" /* "', 'a']],
  ['"##u0022" a', ['"##u0022"', 'a']],
  ['"""\n  a#u000a b""" c', ['"""\n  a#u000a b"""', 'c']],
])('%j has the tokens that the compiler sees', (text, tokens) => {
  expect(scan(text)).toEqual({ tokens, invalid: false });
});

test.each([
  '"#u0022 + "/*" live // */',
  '#u0022/*" live // */',
  '"""\n#u0022"" + """\n/*""" live // */',
  '// C:#users\nlive',
  '#u0061 live',
])('%j is not trusted, and hides no code', (text) => {
  expect(scan(text)).toEqual({ tokens: expect.arrayContaining(['live']), invalid: true });
});
