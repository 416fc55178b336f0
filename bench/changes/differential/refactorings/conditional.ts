import { anyType, declaredType, expression } from '../expressions.ts';
import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const type = anyType(dice);
  const [p, x, y] = (['boolean', type, dice.pick(type, anyType(dice))] as const).map((each) =>
    expression(dice, each, 1),
  );
  const declared = dice.pick(declaredType(dice, type), 'Object');
  if (dice.chance(0.5))
    return { body: `${declared} v; «if (${p}) { v = ${x}; } else { v = ${y}; }→v = ${p} ? ${x} : ${y};» print(v);` };
  return {
    body: 'print(choice($arguments));',
    Host: `${declared} choice($parameters) { «if (${p}) { return ${x}; } else { return ${y}; }→return ${p} ? ${x} : ${y};» }`,
  };
};
