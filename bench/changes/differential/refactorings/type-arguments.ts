import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const argument = dice.choose('String | Object | CharSequence');
  const target = dice.pick(`<${argument}>`, `<${argument}>`, '<?>', '');
  const written = dice.pick(`«<${argument}>→<>»`, `«<${argument}>→<>»`, `«→<${argument}>»`, '«→<>»');
  const sorted = 'SortedSet<String> from = new TreeSet<>(Comparator.reverseOrder()); from.add("a"); from.add("b");';
  const constructors = dice.choose(`Box(T... all) { kind = all.getClass(); } | Box(T one) { kind = 1; } Box() { }
  | Box(T one) { kind = 1; } Box(Object one, int... more) { kind = 2; } | Box(List<T> one) { kind = 1; } Box(Object one) { kind = 2; }`);
  return {
    body: dice.pick(
      `${sorted} Collection${target} made = new ${dice.choose('TreeSet | PriorityQueue | ArrayList | HashSet')}${written}(from); print(made);`,
      `${sorted} Collection${target} made = Collections.unmodifiableCollection(new ${dice.choose('TreeSet | ArrayList')}${written}(from)); print(made);`,
      `${sorted} for (${dice.choose('var | Object')} each : new ${dice.choose('TreeSet | ArrayList')}${written}(from)) print(show(each));`,
      `Box${target} made = new Box${written}(${dice.choose('s | "a" |  | Arrays.asList(s) | new ArrayList<String>()')}); print(made.kind);`,
      `List«→<String>» made = new ArrayList«→<String>»(); made.add(s); ${dice.choose('print(show(made.get(0))); | Object first = made.get(0); print(first); | print(made.size());')}`,
      `Box«→<?>» made = new Box<String>(s); print(${dice.choose('made.kind | show(made.labels.get(0))')});`,
    ),
    classes: { Box: `class Box<T> { Object kind; List<String> labels = List.of("x"); ${constructors} }` },
  };
};
