import { roundTrip } from '../beans.ts';
import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const [getter, setter] = dice.pick(['getTotal', 'setTotal'], ['total', 'total'], ['getSum', 'setSum']);
  const access = dice.choose('public | public | ');
  return roundTrip(
    dice,
    `«${dice.choose('public |  | protected')}→private» int total = 3;
  «→${access} int ${getter}() { return total; } ${dice.maybe(`${access} void ${setter}(int total) { this.total = total; }`, 0.7)}»`,
  );
};
