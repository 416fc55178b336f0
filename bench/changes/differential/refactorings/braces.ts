import { effect, fill } from '../expressions.ts';
import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const [first, second] = [effect(dice), effect(dice)];
  const head = fill(dice, dice.choose('if (<boolean>) | for (int k = 0; k < j; k++)'));
  return {
    body: dice.pick(
      `${head} «{→» ${first} «}→» ${second}`,
      `${head} «{→» ${first} ${second} «}→»`,
      `if (b) «{→» ${head} ${first} «}→» else ${second}`,
    ),
  };
};
