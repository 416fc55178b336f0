import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const declared = dice.choose('List<Integer> | Collection<Integer> | ArrayList<Integer> | List<? extends Number>');
  const value = dice.choose(
    'new ArrayList<«→Integer»>(list) | new ArrayList<>() | new ArrayList<Integer>(list) | new ArrayList<>(list) | list | java.util.Collections.emptyList() | fresh()',
  );
  const use = dice.choose(
    'print(v.size()); | print(v.remove(0)); | print(kind(v)); | for (var each : v) print(show(each)); | print(show(v.iterator().next())); | var w = v; print(kind(w)); | var w = v.iterator().next(); print(show(w)); | print(v.iterator().next() == (Object) 1000); | v.forEach(each -> print(show(each)));',
  );
  return {
    body: `«${declared}→var» v = ${value}; ((List) v).add(1000); ${use}`,
    Host: `<T> ArrayList<T> fresh() { return new ArrayList<>(); } String kind(Collection<?> v) { return "collection"; }
      ${dice.maybe('String kind(ArrayList<?> v) { return "array list"; }')}`,
  };
};
