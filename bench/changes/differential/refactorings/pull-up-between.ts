import type { Refactoring } from '../program.ts';

/** A method goes into a class between its own and the one that first declares it, so calls are bound to another declaration. */
export const refactor: Refactoring = (dice) => {
  const type = dice.choose('Object | Object | String');
  const method = `public ${type} label(${dice.choose('Object | Object | String')} v) { return "moved"; }`;
  const own = dice.maybe(`public ${type} label(Object v) { return "sibling"; }`, 0.8);
  const inherited = dice.maybe(
    `Object inherited() { return ${dice.choose('super. | this. | ')}label("a"); }`.replace('. ', '.'),
  );
  return {
    body: `for (Middle each : List.of(new Low(), new Sibling())) print(show(each.label(s)));
      ${inherited && 'print(new Sibling().inherited());'}`,
    classes: {
      Top: `interface Top { ${dice.choose('Object label(Object v); | default Object label(Object v) { return "top"; }')} }`,
      Middle: `abstract class Middle implements Top { «→${method}» }`,
      Low: `class Low extends Middle { «${method}→» }`,
      Sibling: `class Sibling extends Middle { ${own} ${inherited} }`,
    },
  };
};
