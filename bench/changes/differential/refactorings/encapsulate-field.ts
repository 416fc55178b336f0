import { declaredType, expression, use } from '../expressions.ts';
import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const type = dice.pick('int', 'String', 'Integer', 'char');
  const [read, value] = [`node.«total→getTotal()»`, expression(dice, type, 1)];
  const write = dice.pick(
    `node.«total = ${value}→setTotal(${value})»;`,
    `node.«total += ${value}→setTotal(node.getTotal() + ${value})»;`,
    '',
  );
  return {
    body: `${write} ${use(dice, type, read)}`,
    Node: `${dice.maybe('«→private»')} ${type} total; «→${declaredType(dice, type)} getTotal() { return total; } void setTotal(${type} total) { this.total = total; }»`,
  };
};
