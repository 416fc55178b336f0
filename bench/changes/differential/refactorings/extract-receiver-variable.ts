import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const [value, types, members] = dice.pick(
    [
      'list',
      'List<Integer> | List<?> | List | Collection<Integer> | List<? extends Number>',
      '.get(0) | .remove(0) | .size() | .iterator().next() | ',
    ],
    [
      'Arrays.asList(s)',
      'List<String> | List<Object> | List<CharSequence>',
      '.get(0) | .stream().map(x -> show(x)).findFirst() | ',
    ],
    ['new String[] {s}', 'String[] | Object[] | CharSequence[]', '[0] | .length | '],
    ['new Host()', 'Host | Base', '.show(s) | .count | .name() | '],
  );
  const access = `«${value}→v»${dice.choose(members)}`;
  return {
    body: `«→${dice.choose(types)} v = ${value};» print(${dice.pick(access, `show(${access})`)}); print(name() + count + show(1));`,
  };
};
