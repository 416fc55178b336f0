import { type Type, use } from '../expressions.ts';
import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const [type, value] = dice.pick<[Type, string]>(
    ['int', '0'],
    ['String', '"a"'],
    ['int', '60 + 5'],
    ['Integer', '3'],
    ['char', "'x'"],
  );
  const place = dice.choose('Host | Host | Base | Other');
  const modifiers = place === 'Other' ? 'static' : dice.choose('static | private static | private | ');
  const copy = dice.maybe(`${modifiers} final ${type} copy = fixed;`, 0.3);
  const early = dice.maybe(
    `${modifiers} String early = peek(); ${modifiers} String peek() { return "" + fixed; }`,
    0.2,
  );
  const qualifier = place === 'Other' ? 'Other.' : '';
  return {
    body: `${use(dice, type, qualifier + (copy ? 'copy' : 'fixed'))} ${early && `print(${qualifier}early);`}`,
    [place]: `${early} ${modifiers} «→final» ${type} fixed = ${value}; ${copy}`,
  };
};
