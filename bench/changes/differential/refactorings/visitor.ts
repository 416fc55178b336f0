import { effect } from '../expressions.ts';
import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const code = dice.pick(effect(dice).replace(/^i = .*/, ''), 'print(name());', 'print(v);');
  const tail = dice.choose(' | public void tail(int v) { } | public void tail(int v) { }');
  const shown = dice.choose(' |  | print(getClass().isAnonymousClass()); | print(Walker.kind(this));');
  return {
    body: `Walker.walk(«new Visitor() { public void head(int v) { ${code} } ${tail} }→v -> { ${code} }», 1);`,
    classes: {
      Visitor: `interface Visitor { void head(int v); default void tail(int v) { ${dice.maybe('print("tail");', 0.3)} }
        default void start() { ${shown} } ${dice.maybe('default String name() { return "Visitor"; }', 0.3)} }`,
      Walker: `class Walker { static void walk(Visitor visitor, int v) { visitor.start(); visitor.head(v); visitor.tail(v); }
        static void walk(Visitor visitor, String v) { } static Object kind(Object of) { return of.getClass().isAnonymousClass(); } }`,
    },
  };
};
