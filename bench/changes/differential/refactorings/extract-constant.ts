import { declaredType, type Type, use } from '../expressions.ts';
import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const [type, value] = dice.pick<[Type, string]>(
    ['int', '0'],
    ['int', '65'],
    ['String', '"a"'],
    ['char', "'x'"],
    ['long', '7L'],
  );
  const [place, name] = [dice.choose('Host | Base | Other'), dice.choose('FIXED | FIXED | LIMIT')];
  return {
    body: use(dice, type, `«${value}→${place === 'Other' ? 'Other.' : ''}${name}»`),
    [place]: `«→${dice.choose('static final | static final | static | final')} ${declaredType(dice, type)} ${name} = ${value};»`,
  };
};
