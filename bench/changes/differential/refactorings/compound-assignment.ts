import { expression } from '../expressions.ts';
import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const target = dice.choose('i | c | wide | s | boxed | count | a[j] | a[j++] | a[next()] | node.size | Other.level');
  const operator = dice.choose('+ | + | - | * | / | >>');
  const value = expression(dice, dice.pick('int', 'int', 'long', 'double', 'String'), 1).replace(
    /^\((.*)\)$/,
    dice.pick('$&', '$1'),
  );
  const cast = dice.choose('(int) | (char)');
  const change = dice.pick(
    `«${target} = ${target} ${operator} ${value}→${target} ${operator}= ${value}»`,
    `«${target} = ${target} ${operator} ${value}→${target} ${operator}= ${value}»`,
    `«${target} = ${value} ${operator} ${target}→${target} ${operator}= ${value}»`,
    `«${target} = ${cast} (${target} ${operator} ${value})→${target} ${operator}= ${value}»`,
    `«${target} = ${target} ${operator} ${cast} ${value}→${target} ${operator}= ${value}»`,
    `«${dice.pick(`${target} = ${target} + 1`, `${target} += 1`, `++${target}`)}→${target}++»`,
  );
  const statement = dice.pick(
    `${change};`,
    `${change};`,
    `print(${change});`,
    `for (int k = 0; k++ < 2; ${change}) { }`,
  );
  return { body: 'change($arguments);', Host: `void change($parameters) { ${statement} print(${target}); }` };
};
