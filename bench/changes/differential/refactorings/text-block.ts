import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const lines = [0, 1, 2].map(() =>
    dice.pick('a', 'a', ' b', 'c ', '', ' ', '\\"d\\"x', '\\\\n', '\\te', 'f\\s', '\\101'),
  );
  const joined = lines.map((line, i) => `"${line}${i < 2 || dice.chance(0.5) ? '\\n' : ''}"`).join(' + ');
  const body = lines.map((line) => `  ${line}`).join(dice.pick('\n', '\n', '\n', '\r\n', '\\\n'));
  return {
    body: `print(Arrays.toString(«(${joined})→("""\n${body}${dice.pick('', '', '\n  ', '\n  ', '\n ', '\n    ')}""")».getBytes()));`,
  };
};
