import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const modifier = dice.maybe('static');
  const member = (name: string, other: string): string =>
    `${modifier} ${dice.maybe('final', 0.3)} int ${name} = ${dice.choose(`1 | 2 + 3 | Other.draw() | Other.level | ${modifier ? 'Host' : 'this'}.${other} + 1 | sum()`)};`;
  const [first, second] = [
    member('x', 'y'),
    dice.pick(member('y', 'x'), `${modifier} { print(sum()); }`, 'void idle() { }'),
  ];
  return {
    body: 'print(x); print(sum());',
    Host: `«${first} ${second}→${second} ${first}» ${second.includes('int y') ? '' : `${modifier} int y = 8;`} ${modifier} int sum() { return x * 10 + y; }`,
  };
};
