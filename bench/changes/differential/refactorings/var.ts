import { anyType, declaredType, expression, use } from '../expressions.ts';
import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const type = anyType(dice);
  return {
    body: `${dice.maybe('final', 0.2)} «${declaredType(dice, type)}→var» v = ${expression(dice, type)}; ${use(dice, type, 'v')}`,
  };
};
