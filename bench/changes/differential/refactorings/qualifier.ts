import { effect, use } from '../expressions.ts';
import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const [qualifier, member] = dice.pick(
    [dice.choose('this | Host.this | super'), dice.choose('count | name() | next()')],
    [dice.choose('Host | Base | this'), 'LIMIT'],
  );
  if (dice.chance(0.3)) return { body: use(dice, 'int', `«${dice.choose('this | Host')}.→»LIMIT`) };
  return { body: `${dice.maybe('int count = 50;', 0.2)} print(«${qualifier}.${member}→${member}»); ${effect(dice)}` };
};
