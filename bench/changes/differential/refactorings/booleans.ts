import { fill } from '../expressions.ts';
import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const [p, q] = [0, 1].map(() => fill(dice, dice.choose('<boolean> | <boolean> | flag')));
  const [x, y] = [0, 1].map(() => fill(dice, dice.choose('<int> | <double> | <Integer> | 1'), 0));
  const code = dice.pick(
    `«if (${p}) { return true; } else { return false; }→return ${p};»`,
    `«if (${x} < ${y}) { return false; } return true;→return ${x} >= ${y};»`,
    `«if (${p}) { return true; } return ${q};→return ${p} ${dice.pick('||', '||', '|')} ${q};»`,
    `«if (!${p}) { return false; } return ${q};→return ${p} && ${q};»`,
    `${dice.choose('boolean | Boolean')} v; «if (${p}) { v = ${q}; } else { v = false; }→v = ${p} && ${q};» return v;`,
    `return «${p} ${dice.choose('== true | != false | ? true : false | && true')}→${p}»;`,
    `return «${p} == false→!${p}»;`,
    `return «!!${p}→${p}»;`,
    `return «!(${p} && ${q})→!${p} ${dice.pick('||', '||', '&&')} !${q}»;`,
    `return «1 < ${x}→${x} ${dice.pick('>', '>', '>=')} 1»;`,
    `return «${dice.choose('o | s')} != null && →»o instanceof String;`,
    `for (int k : list) { «if (${p}) { ${dice.pick('continue', 'continue', 'break')}; } print(k);→if (!${p}) { print(k); }» ${dice.maybe('print(0);')} } return b;`,
  );
  return {
    body: 'print(test($arguments));',
    Host: `${dice.choose('boolean | Boolean | Object')} test($parameters) { ${code} }`,
  };
};
