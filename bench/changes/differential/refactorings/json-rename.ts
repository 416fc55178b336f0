import { roundTrip } from '../beans.ts';
import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const [field, property] = dice.pick(
    ['«total→sum»', 'Total'],
    ['total', '«Total→Sum»'],
    ['«total→sum»', '«Total→Sum»'],
  );
  const accessors = `public int get${property}() { return ${field}; } public void set${property}(int value) { ${field} = value; }`;
  const members = `${dice.choose('private | private | public |  | private transient')} int ${field} = 3; ${dice.maybe(accessors, 0.7)}`;
  return dice.chance(0.7) ? roundTrip(dice, members) : roundTrip(dice, '', members);
};
