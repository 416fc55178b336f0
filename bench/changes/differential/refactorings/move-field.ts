import { effect } from '../expressions.ts';
import type { Place, Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const [from, to] = dice.choose('Host Base | In Host | In Base').split(' ') as [Place, Place];
  const field = `${dice.maybe('static', 0.2)} int total${dice.choose(' = 4 |  | = next() | = LIMIT')};`;
  const early = dice.maybe('Base() { setUp(); } void setUp() { }', 0.3);
  const members: Partial<Record<Place, string>> = {
    Base: early,
    Host: early && 'void setUp() { total += 10; }',
    In: '',
  };
  members[from] += ` «${field}→»`;
  members[to] += ` «→${field}»`;
  return { body: `print(total++); ${effect(dice)}`, ...members };
};
