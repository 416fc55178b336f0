import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const tool = (text: string): string =>
    `public class Tool { public static final int SIZE = ${text.length}; public static String kind() { return "${text}"; } }`;
  const [imports, value] = dice.pick(
    [`import app.lib.«Tool→*»;`, 'Tool.kind()'],
    ['«→import app.lib.Tool;»', '«app.lib.Tool→Tool».kind() + Tool.kind()'],
    ['«→import app.lib.Tool;»', '«app.lib.Tool→Tool».kind()'],
    [`«→import static app.lib.Tool.${dice.choose('kind | *')};»`, '«app.lib.Tool.→»kind()'],
    [`«→import static app.lib.Tool.${dice.choose('SIZE | *')};»`, '«app.lib.Tool.→»SIZE'],
    ['«import app.lib.Tool;→»', dice.choose('Tool.kind() | 1')],
  );
  return {
    imports,
    body: `print(${value});`,
    Base: dice.maybe('int SIZE = 9; String kind() { return "inherited"; }', 0.3),
    classes: { 'lib/Tool': tool('library'), ...(dice.chance(0.5) && { Tool: tool('near') }) },
  };
};
