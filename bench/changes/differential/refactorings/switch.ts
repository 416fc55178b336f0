import { anyType, declaredType, effect, expression } from '../expressions.ts';
import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const type = anyType(dice);
  const declared = dice.pick(declaredType(dice, type), 'Object');
  const [selector, ...labels] = dice.pick(['i', '1', '5'], ['j', '0', '2'], ['s', '"a"', '"ab"'], ['boxed', '1', '7']);
  const arms = [...labels.map((label) => `case ${label}`), 'default'].map((label) => ({
    label,
    first: dice.maybe(effect(dice), 0.3),
    value: expression(dice, dice.chance(0.7) ? type : anyType(dice), 1),
    exit: dice.choose('break; | break; | break; | break; | break; |  | if (b) break;'),
  }));
  if (dice.chance(0.3)) arms.reverse();
  const cases = (write: (arm: (typeof arms)[number]) => string): string =>
    `switch (${selector}) { ${arms.map((arm) => `${arm.label} ${write(arm)}`).join(' ')} }`;
  const valued = cases(({ first, value }) => (first ? `-> { ${first} yield ${value}; }` : `-> ${value};`));
  const setting = cases(({ first, value, exit }) => `: ${first} v = ${value}; ${exit}`);
  const returning = cases(({ first, value }) => `: ${first} return ${value};`);
  const printing = cases(({ first, value, exit }) => `: ${first} print(${value}); ${exit}`);
  const arrows = cases(({ first, value }) => `-> { ${first} print(${value}); }`);
  const result = dice.pick(declared, declared, 'Object');
  const choice = dice.pick(
    `«${returning}→return ${valued};»`,
    `«${declared} v; ${setting} return v;→return ${valued};»`,
    `«${declared} v = ${valued}; return v;→${returning}»`,
    `«${declared} v; ${setting}→${dice.pick(declared, declared, 'var')} v = ${valued};» print(v); return v;`,
    `«${printing}→${arrows}» return ${arms[0]!.value};`,
  );
  return { body: 'print(choice($arguments));', Host: `${result} choice($parameters) { ${choice} }` };
};
