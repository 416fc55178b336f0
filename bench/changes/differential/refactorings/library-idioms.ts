import { anyType, expression } from '../expressions.ts';
import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const comparison = dice.choose('== 0 | != 0 | > 0 | >= 1 | < 1 | <= 0 | > 1 | >= 0 | != -1 | == -1 | < 0');
  const not = dice.maybe('!');
  const own = dice.choose(
    ' | public int size() { return 0; } | public boolean isEmpty() { return false; } | public boolean isEmpty() { return size() == 0; }',
  );
  const value = expression(dice, anyType(dice), 1);
  return {
    body: dice.pick(
      `print(«list.size() ${comparison}→${not}list.isEmpty()»);`,
      `List<Integer> own = new Bag(list); print(«own.size() ${comparison}→${not}own.isEmpty()»);`,
      `print(«s.length() ${comparison}→${not}s.isEmpty()»);`,
      `print(«s.indexOf("b") ${comparison}→${not}s.contains("b")»);`,
      `print(«String.format("%s", ${value})→"%s".formatted(${value})»);`,
      `print(${value} + «${dice.choose('"1" + "b" | 1 + "b" | \'1\' + "b"')}→"1b"»);`,
      `«${dice.choose('Object | int | Integer')} unused = →»${dice.choose('next() | Arrays.asList(boxed, 2).get(0)')};`,
    ),
    classes: { Bag: `class Bag extends ArrayList<Integer> { Bag(List<Integer> all) { super(all); } ${own} }` },
  };
};
