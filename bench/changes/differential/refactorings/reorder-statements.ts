import { anyType, declaredType, effect, expression } from '../expressions.ts';
import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const type = anyType(dice);
  const [first, second] = [`${declaredType(dice, type)} v = ${expression(dice, type, 1)};`, effect(dice)];
  return { body: `«${first} ${second}→${second} ${first}» print(v);` };
};
