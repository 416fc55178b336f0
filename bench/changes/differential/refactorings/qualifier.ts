import { effect } from '../expressions.ts';
import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const [qualifier, member] = dice.pick(
    [dice.choose('this | Host.this | super'), dice.choose('count | name() | next()')],
    [dice.choose('Host | Base | this'), 'LIMIT'],
  );
  return { body: `${dice.maybe('int count = 50;', 0.2)} print(«${qualifier}.${member}→${member}»); ${effect(dice)}` };
};
