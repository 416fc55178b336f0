import { effect } from '../expressions.ts';
import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const [type, forms, call] = dice.pick(
    ['Supplier<Object>', '«() -> name()→this::name»', 'get()'],
    ['Supplier<Object>', '«() -> node.text()→node::text»', 'get()'],
    ['Supplier<Object>', '«() -> Other.draw()→Other::draw»', 'get()'],
    ['Function<Integer, Object>', '«v -> show(v)→this::show»', 'apply(boxed)'],
    ['Function<Integer, Object>', '«v -> new Other(v)→Other::new»', 'apply(boxed)'],
    ['Function<Node, Object>', `«v -> v.toString()→${dice.choose('Node | Object')}::toString»`, 'apply(node)'],
    ['Function<Host, Object>', `«v -> v.name()→${dice.choose('Host | Base')}::name»`, 'apply(new Host()) + name()'],
    [
      'BiFunction<Host, String, Object>',
      `«(v, w) -> v.show(w)→${dice.choose('Host | Base')}::show»`,
      'apply(new Host(), s) + show(s)',
    ],
    ['ByIndex', `«(v, w) -> v.remove(w)→${dice.choose('List | Collection')}::remove»`, 'apply(list, 0)'],
  );
  return {
    body: `${type} f = ${forms}; ${effect(dice)} print(f.${call});`,
    classes: { ByIndex: 'interface ByIndex { Object apply(List<Integer> from, int index); }' },
  };
};
