import { anyType, declaredType, effect, expression, use } from '../expressions.ts';
import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const type = anyType(dice);
  const value = expression(dice, type, 1);
  const code = `${dice.maybe(effect(dice), 0.3)} ${use(dice, type, '#')} print("end");`;
  const passed = /\b(i|j|b|c|s|o|a|boxed|flag|node|list|wide|ratio|words)\b/.test(code + value) ? ', ' : '';
  return {
    body: `print("start"); «${code.replaceAll('#', value)}→part(${value}${passed}$arguments);»`,
    Host: `«→private void part(${declaredType(dice, type)} v${passed}$parameters) { ${code.replaceAll('#', 'v')} }»`,
  };
};
