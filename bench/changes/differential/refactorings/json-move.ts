import { roundTrip } from '../beans.ts';
import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const field = `${dice.choose('public | private')} int total = 3;`;
  const other = dice.choose('public int rank = 4; | public String label; | public int getRank() { return 4; }');
  return dice.chance(0.5)
    ? roundTrip(dice, `«${field} ${other}→${other} ${field}»`)
    : roundTrip(dice, `${other} «${field}→»`, `«→${field}»`);
};
