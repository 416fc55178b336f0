import { effect, expression, use } from '../expressions.ts';
import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const code = `${effect(dice)} ${dice.maybe('if (b) return;', 0.15)} ${use(dice, 'int', expression(dice, 'int'))}`;
  const place = dice.choose('Host | Host | In | Base | Other');
  const [modifier, qualifier] = place === 'Other' ? ['static', 'Other.'] : [dice.choose('private | '), ''];
  return {
    body: `print("start"); «${code}→${qualifier}part($arguments);» ${dice.maybe(effect(dice))}`,
    [place]: `«→${modifier} void part($parameters) { ${code} }»`,
    ...(dice.chance(0.1) && { Sub: 'void part($parameters) { print("override"); }' }),
  };
};
