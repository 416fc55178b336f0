import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const access = () => dice.choose('public | public | protected | ');
  const tool = `public class Tool { public String run() { return step() + kind(1) + ${dice.choose('"" | new Helper()')}; } ${access()} String step() { return "tool"; }
  public static String kind(long v) { return "long"; } ${dice.maybe(`${access()} static String kind(int v) { return "int"; }`)} }`;
  const helper = (text: string): string => `public class Helper { public String toString() { return "${text}"; } }`;
  const imports = '«→import app.lib.Tool;»';
  return {
    imports,
    body: dice.choose(
      'print(new Tool().run()); | print(new Drill().run()); | print(Tool.kind(i)); | print(new Tool() { public String step() { return "own"; } }.run());',
    ),
    classes: {
      Tool: `«${tool}→»`,
      'lib/Tool': `«→${tool}»`,
      Drill: `${imports} class Drill extends Tool { public String step() { return "drill"; } }`,
      Helper: helper('near'),
      'lib/Helper': helper('far'),
    },
  };
};
