import { fill } from '../expressions.ts';
import type { Place, Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const [from, to] = dice.choose('Host Base | Sub Host | In Host | In Base').split(' ') as [Place, Place];
  const value = fill(
    dice,
    dice.choose(
      'name() | show(this) | "" + count++ | "" + next() | "" + LIMIT | "fixed" | "" + getClass() | super.toString()',
    ),
  );
  const method = `${dice.maybe('private', 0.15)} String moved() { print("ran"); return ${value}; }`;
  return {
    body: `print(${dice.choose('moved() | moved() | new Host().moved()')}); print(count);`,
    Base: dice.maybe('String moved() { return "old"; }', 0.3),
    [from]: `«${method}→» ${from === 'Sub' ? 'String other() { return moved(); }' : ''}`,
    [to]: `«→${method}»`,
  };
};
