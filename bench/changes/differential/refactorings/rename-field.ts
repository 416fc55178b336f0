import { effect } from '../expressions.ts';
import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const name = `«total→${dice.choose('sum | count | count | modCount')}»`;
  const uses = `print(${dice.maybe('this.', 0.2)}${name}++);`;
  return {
    body: `${dice.pick(uses, uses, `new ArrayList<String>() { { ${uses} } };`)} ${effect(dice)} print(count);`,
    [dice.choose('Host | Base | In')]: `${dice.choose('private |  | static')} int ${name} = 40;`,
  };
};
