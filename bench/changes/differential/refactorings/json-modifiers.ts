import { roundTrip } from '../beans.ts';
import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const changed = dice.choose(
    '«private→public» | «→public» | «private→protected» | public «→static» | public «→final» | private «→static final»',
  );
  return roundTrip(
    dice,
    dice.pick(
      `${changed} int total = 3;`,
      `${changed} String ${dice.choose('getHash | hash')}() { return "secret"; }`,
      `${changed} boolean isOpen() { return true; }`,
      `private int kept; ${changed} void setTotal(int value) { kept = value; } public int getKept() { return kept; }`,
    ),
  );
};
