import type { Refactoring } from '../program.ts';

/** The helper may override a method of the JDK, or come with a declaration in an interface. */
export const refactor: Refactoring = (dice) => {
  const name = dice.choose('part | part | clear | remove');
  const supertype = dice.choose(' | extends ArrayList<String> | extends Parent | extends Parent');
  const iterates = dice.chance(0.4);
  const code = 'print("one"); print("two");';
  const declaration = dice.choose(
    ` | void ${name}(); | void ${name}(); | default void ${name}() { print("default"); }`,
  );
  return {
    body: `Tool tool = new ${dice.choose('Tool | Heir')}(); tool.work(); Object any = tool;
      if (any instanceof List<?> all) all.clear(); if (any instanceof Iterator<?> each) each.remove();`,
    classes: {
      Job: `interface Job { void work(); «→${declaration}» }`,
      Parent: `class Parent ${dice.maybe('extends ArrayList<String>', 0.3)} { }`,
      Tool: `class Tool ${supertype} implements Job${iterates ? ', Iterator<String>' : ''} {
        public boolean hasNext() { return false; } public String next() { return ""; }
        public void work() { «${code}→${name}();» } «→${dice.choose('public | public | protected')} void ${name}() { ${code} }» }`,
      Heir: `class Heir extends Tool { ${dice.maybe(`public void ${name}() { print("heir"); }`, 0.25)} }`,
    },
  };
};
