import { expression } from '../expressions.ts';
import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const [x, y, z] = [0, 1, 2].map(() =>
    expression(dice, dice.pick('int', 'int', 'int', 'double', 'String', 'char'), 0),
  );
  const operator = () => dice.choose('+ | + | - | * | / | % | << | >> | & | ==');
  const [p, q] = [operator(), operator()];
  return {
    body: `print(${dice.pick(`«(→»${x} ${p} ${y}«)→» ${q} ${z}`, `${x} ${p} «(→»${y} ${q} ${z}«)→»`, `(int) «(→»${x} ${p} ${y}«)→»`, `«(→»b ? ${x} : ${y}«)→» ${q} ${z}`, `- «(→»${x} ${p} ${y}«)→»`)});`,
  };
};
