import { roundTrip } from '../beans.ts';
import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const [name, value] = [dice.choose('getDouble | getDouble | twice'), 'total * 2 + id'];
  return roundTrip(
    dice,
    `public int total = 3; public String describe() { String text = "is " + «(${value})→${name}()»; return text; }
  «→${dice.choose('public | public | private | ')} int ${name}() { return ${value}; }»`,
  );
};
