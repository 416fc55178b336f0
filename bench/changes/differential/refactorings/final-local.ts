import { anyType, expression, use } from '../expressions.ts';
import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const type = dice.pick('int', 'int', 'String', 'String', anyType(dice));
  const value = dice.pick(type === 'int' ? '0' : type === 'String' ? '"a"' : 'LIMIT', expression(dice, type, 1));
  const copied = dice.chance(0.3);
  return {
    body: `«→final» ${type} v = ${value}; ${copied ? `final ${type} w = v;` : ''} ${use(dice, type, copied ? 'w' : 'v')}`,
  };
};
