import { expect, test } from 'vitest';
import { analyseCase } from '../changes/purity/cases.ts';

test.each([
  ["char q = '\\u005c''; int f(int «val→count») { return «val→count» + 1; }", true],
  ['/** The sign \\u002a«→, a star». */ void f() { }', true],
  ['void f() { /* a «→\\u002a/ g(); /*» */ }', false],
  ['void f() { \\u002f/ /*\n g(«1→2»); // */\n }', false],
  ['String s = "\\u0022 + "/*"; int n = «1→2»; // */\n', false],
])('with Unicode escapes, the change in %j is pure: %s', async (members, pure) => {
  expect((await analyseCase(`class A { ${members} }`)).pure).toBe(pure);
});
