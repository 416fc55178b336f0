import { anyType, declaredType, effect, expression, use } from '../expressions.ts';
import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const type = anyType(dice);
  const value = expression(dice, type);
  const declared = dice.maybe('final ', 0.2) + (dice.chance(0.1) ? 'var' : declaredType(dice, type));
  const uses = use(dice, type, `«${value}→v»`) + dice.maybe(` ${use(dice, type, `«${value}→v»`)}`, 0.15);
  return { body: `«→${declared} v = ${value};» ${dice.maybe(effect(dice), 0.2)} ${uses}` };
};
