import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const [member, access] = dice.pick(
    [`int moved() { print("ran"); return ${dice.choose('1 | LIMIT | Other.level')}; }`, 'moved()'],
    [`${dice.maybe('final')} int moved = ${dice.choose('3 | LIMIT | Other.draw()')};`, 'moved'],
  );
  const body = (target: string): string =>
    `print("start"); print(«Host→${target}».${access}); Other.level++; print(${target}.mark);`;
  const state = `static int mark = ${dice.choose('1 | Other.level | Other.draw() | Other.SEED')}; ${dice.maybe('static { print("ready"); }', 0.2)}`;
  if (dice.chance(0.5))
    return {
      body: body('Tools'),
      Host: `«static ${member}→»`,
      classes: { Tools: `class Tools { ${state} «→static ${member}» }` },
    };
  const modifiers = `${dice.maybe('private')} static`;
  return {
    body: body('Nested'),
    Host: `«${modifiers} ${member}→» static class Nested { ${state} «→${modifiers} ${member}» }`,
  };
};
