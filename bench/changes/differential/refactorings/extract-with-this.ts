import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const value = dice.choose(
    '#name() | #next() | #show(s) | #show(i) | #secret() | #secret() | #shared() | #shared() | #name() + #next()',
  );
  const [old, current] = ['', 'self.'].map((receiver) => `print(${value.replaceAll('#', receiver)});`);
  const shared = (place: string): string => `static String shared() { return "${place}"; }`;
  return {
    body: `print("start"); «${old}→part(this, s, i);» print(hidden);`,
    ...(value === '#secret()' && { In: '' }),
    Base: `${shared('Base')} String own() { return name() + next() + show(1); }`,
    Host: `int hidden; private int secret() { return ++hidden; } ${dice.maybe(shared('Host'), 0.8)}
      «→static void part(${dice.choose(value === '#secret()' ? 'Host' : 'Host | Base')} self, String s, int i) { ${current} }»`,
  };
};
