import { effect, expression } from '../expressions.ts';
import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const [p, q] = [0, 1].map(() => expression(dice, 'boolean', 1));
  const [x, y] = [0, 1].map(() => dice.pick(expression(dice, 'int', 1), '7'));
  const first = dice.maybe(effect(dice), 0.3);
  const code = dice.pick(
    `«int v = 3; if (${p}) { ${first} v = ${x}; }→int v; if (${p}) { ${first} v = ${x}; } else { v = 3; }» return v;`,
    `«int v = 3; if (${p}) { v = ${x}; }→int v = ${p} ? ${x} : ${dice.pick(3, 3, 4)};» return v;`,
    `«int v = 3; switch (i) { case 1: v = ${x}; ${dice.maybe('break;', 0.8)} case 5: v = ${y}; }→int v = switch (i) { case 1 -> ${x}; case 5 -> ${y}; default -> 3; };» return v;`,
    `«if (${p}) { return ${x}; } if (${q}) { return ${dice.pick(x, x, y)}; }→if (${p} || ${q}) { return ${x}; }» return 0;`,
    'return level;',
  );
  const early = dice.choose(' |  | int first = raise(); | { this.level = 4; }');
  const field = `${early} int level${code === 'return level;' ? '« = 0→»' : ''}; int raise() { return ++level; }`;
  return { body: 'print(choice($arguments));', Host: `${field} int choice($parameters) { ${code} }` };
};
