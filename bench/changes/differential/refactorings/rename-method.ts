import { anyType, declaredType, expression } from '../expressions.ts';
import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const name = `«title→${dice.choose('caption | name | name | show | toString | size')}»`;
  const type = anyType(dice);
  const [parameter, value] = dice.pick(['', ''], [`${declaredType(dice, type)} v`, expression(dice, type, 0)]);
  const uses = `print(${name}(${value}));`;
  return {
    body: `${dice.pick(uses, uses, `new ArrayList<String>() { { ${uses} } };`)} print(name()); print(show(${expression(dice, type, 0)}));`,
    ...(dice.chance(0.3) && { Sub: `public String ${dice.pick(name, 'title')}(${parameter}) { return "override"; }` }),
    [dice.choose('Host | Base | In')]:
      `${dice.choose('private |  | public | static')} String ${name}(${parameter}) { return "renamed"; }`,
  };
};
