import { anyType, declaredType, expression } from '../expressions.ts';
import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const types = [anyType(dice), anyType(dice)];
  const [x, y] = types.map((type) => expression(dice, type, 1));
  const [first, second] = types.map((type, i) => `${declaredType(dice, type)} ${'xy'[i]}`);
  return {
    body: `print(pair(${dice.chance(0.85) ? `«${x}, ${y}→${y}, ${x}»` : `${x}, ${y}`}));`,
    Host: `private String pair(«${first}, ${second}→${second}, ${first}») { return x + ":" + y; } ${dice.maybe('String pair(String x, int y) { return "rival"; }', 0.2)}`,
  };
};
