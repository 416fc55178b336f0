import { use } from '../expressions.ts';
import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const subject = dice.choose('o | o | o | held | this.held | fixed | swap()');
  const type = dice.pick('String', 'Integer');
  const tested = dice.chance(0.85) ? type : 'Comparable';
  const name = dice.choose('t | t | t | other');
  const between = dice.choose(' |  |  | swap(); | o = "x"; | print("-");');
  const test = `${subject} instanceof «${tested}→${type} ${name}»`;
  const declaration = `«${dice.pick(type, type, 'Object')} ${name} = (${type}) ${subject};→»`;
  const cast = `«((${type}) ${subject})→${name}»`;
  const statement = use(dice, type, name);
  return {
    body: 'test($arguments); print(other);',
    Host: `Object held = "h"; final Object fixed = 3; ${type} other; Object swap() { return held = held.equals(1) ? "s" : 1; }
      void test($parameters) { ${dice.pick(
        `if (${test}) { ${between} ${declaration} ${statement} }`,
        `if (${test} ${dice.choose('&& | &&')} ${dice.choose('b | swap() != null')}) { ${declaration} ${between} ${statement} }`,
        `if (!(${test})) { ${dice.pick('return;', 'return;', 'print(0);')} } ${between} ${declaration} ${statement}`,
        `if (${test} && ${cast}.hashCode() > 4) { ${between} print(${cast}); } print(other);`,
      )} }`,
  };
};
