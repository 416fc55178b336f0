import type { Refactoring } from '../program.ts';

/** A call from outside initialises only the class that declares the method. */
export const refactor: Refactoring = (dice) => {
  const method = 'static int shared() { print("ran"); return 1; }';
  const initialiser = (name: string): string => dice.maybe(`static { print("${name}"); }`, 0.7);
  return {
    body: `print("start"); ${dice.choose('print(Low.shared()); | Low.outer(); | new Low().own(); | Low.Nested.call();')} print("end");`,
    classes: {
      Top: `class Top { ${initialiser('top')} «→${method}» }`,
      Low: `class Low extends Top { ${initialiser('low')} «${method}→» static void outer() { shared(); } void own() { shared(); }
        static class Nested { static void call() { ${dice.maybe('shared();', 0.3)} } } }`,
    },
  };
};
