import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const type = dice.choose('String | Object | int | long | double | Integer | char');
  const value = dice.choose('any() | name() | next() | list.get(0) | s.charAt(0) | Math.abs(wide) | show(o)');
  return {
    body: `${type} v = «(${dice.pick(type, type, 'char', 'float')}) →»${value}${dice.maybe(' / 2', 0.2)}; print(v);`,
  };
};
