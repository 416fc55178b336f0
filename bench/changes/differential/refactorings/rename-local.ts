import { expression } from '../expressions.ts';
import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const name = `«v→${dice.choose('w | count | count | modCount')}»`;
  const uses = `print(${name} + count);`;
  const body = dice.pick(
    uses,
    `new Base() { { ${uses} } };`,
    `new ArrayList<String>() { { ${uses} } };`,
    `Runnable later = () -> { ${uses} }; later.run();`,
  );
  return { body: `${dice.maybe('print(count);')} int ${name} = ${expression(dice, 'int')}; ${body}` };
};
