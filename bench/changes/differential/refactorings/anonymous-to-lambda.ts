import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const value = dice.choose(
    '"fixed" | name() | "" + count | show(this) | "" + j | "" + (toString() == null) | "" + getClass().isAnonymousClass()',
  );
  const [type, method] = dice.pick(['Supplier<String>', 'get'], ['Source<String>', 'get'], ['Task', 'get']);
  const made = `«new ${type}() { public String ${method}() { return ${value}; } }→() -> ${value}»`;
  const reader =
    dice.choose(`print(f.get()); | print(f.get()); | seen.add(f); print(seen.size()); | print(f.getClass().getGenericInterfaces()[0]);
  | print(f.getClass().getSimpleName().isEmpty()); | print(f == last); last = f;`);
  return {
    body: dice.pick(`${type} f = ${made}; ${reader}`, `take(${made});`, `${type} g = ${made}; take(g);`),
    Host: `static Set<Object> seen = new HashSet<>(); static Object last; void take(${type} f) { ${reader} }`,
    classes: { Source: 'interface Source<T> { T get(); }', Task: 'interface Task { String get(); }' },
  };
};
