import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const statement = () =>
    dice.choose(
      'print("x"); | #size++; | print(#text()); | print(#size + 1); | if (#size > 2) print("big"); | print(#with(Other.draw()));',
    );
  const code = `${statement()} ${statement()}`;
  return {
    body: `${dice.maybe('print(node.size);', 0.3)} print("start"); «${code.replaceAll('#', 'node.')}→node.part();»`,
    Node: `«→void part() { ${code.replaceAll('#', '')} }»`,
  };
};
