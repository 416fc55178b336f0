import { anyType, declaredType, effect, expression, use } from '../expressions.ts';
import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const type = anyType(dice);
  const value = expression(dice, type);
  const helper = `«→${dice.choose('private | ')} ${declaredType(dice, type)} part($parameters) { return ${value}; }»`;
  return {
    body: `${effect(dice)} ${use(dice, type, `«${value}→part($arguments)»`)}`,
    [dice.choose('Host | Host | In | Base')]: helper,
  };
};
