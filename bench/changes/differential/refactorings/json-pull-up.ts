import type { Refactoring } from '../program.ts';

/** An accessor goes to the superclass, whose objects, or those of another subclass, may be written too. */
export const refactor: Refactoring = (dice) => {
  const method = dice.choose(
    'public int getTotal() { return total; } | public int getRank() { return 4; } | public void setTotal(int v) { total = v + 1; } | private void setTotal(int v) { total = v + 2; } | private int getRank() { return 4; }',
  );
  const isAbstract = dice.chance(0.8);
  const hasSibling = dice.chance(0.3);
  const written = [
    'M.writeValueAsString(new Account())',
    'M.readValue("{\\"total\\":8}", Account.class).total',
    dice.maybe('M.writeValueAsString(new Entry() { })', 0.15),
    dice.maybe('M.writerFor(Entry.class).writeValueAsString(new Account())', 0.15),
    isAbstract ? '' : 'M.writeValueAsString(new Entry())',
    hasSibling ? 'M.writeValueAsString(M.readValue("{\\"total\\":8}", Sibling.class))' : '',
  ].filter(Boolean);
  const mapper = 'com.fasterxml.jackson.databind.ObjectMapper';
  return {
    body: written.map((each) => `try { print(${each}); } catch (Exception e) { print(e.getClass()); }`).join(' '),
    Host: `static final ${mapper} M = new ${mapper}();`,
    classes: {
      Entry: `public ${isAbstract ? 'abstract' : ''} class Entry { public int id = 1; public int total = 3;
        ${dice.maybe('public int getAge() { return 7; }', 0.3)} «→${method.replace('private', dice.choose('private | protected | public'))}» }`,
      Account: `public class Account extends Entry { «${method}→» }`,
      ...(hasSibling && { Sibling: 'public class Sibling extends Entry { }' }),
    },
  };
};
