import { anyType, expression } from '../expressions.ts';
import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const modifier = `«${dice.choose('private | private | protected')}→${dice.choose(' | public')}»`;
  const type = anyType(dice);
  const [member, access] = dice.pick(
    ['int total = 7;', 'total++'],
    ['String title() { return "own" + count++; }', 'title()'],
    [`String title(${type} v) { return "own"; }`, `title(${expression(dice, type, 0)})`],
  );
  const place = dice.choose('Host | Base');
  return {
    body: `print(${access}); print(outside());`,
    Sub: dice.maybe('public String title() { return "override"; } int total = 9;'),
    Host: `String title(Object v, Object... more) { return "fallback"; } Object outside() { return ${access}; } ${place === 'Host' ? `${modifier} ${member}` : ''}`,
    Base: place === 'Base' ? `${modifier} ${member}` : '',
  };
};
