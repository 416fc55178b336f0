import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const variable = `«T→${dice.choose('E | E | String')}»`;
  return dice.pick(
    {
      body: 'print(title());',
      Host: `«→${dice.choose('@Deprecated | @SuppressWarnings("all") | final | synchronized')}» String title() «throws IllegalStateException→» { return "" + Thread.holdsLock(this); }`,
    },
    {
      body: 'print(title(s));',
      Host: `<${variable}> Object title(${variable} v) { String text = null; return show(text) + show(v); }`,
    },
    {
      body: 'print(new Tool().size);',
      classes: { Tool: `class Tool { int size; «→Tool() { ${dice.choose(' | super(); | size++;')} }» }` },
    },
  );
};
