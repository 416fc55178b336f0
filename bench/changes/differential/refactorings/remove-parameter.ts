import { anyType, declaredType, expression } from '../expressions.ts';
import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const type = anyType(dice);
  return {
    body: `print(pair(${expression(dice, 'int', 0)}«, ${expression(dice, type, 1)}→»)); ${dice.maybe('print(pair(1));', 0.2)}`,
    Host: `${dice.maybe('private')} String pair(int x«, ${declaredType(dice, type)} y→») { return "own" + x; }`,
    Base: dice.maybe('String pair(long x) { return "rival"; }', 0.4),
  };
};
