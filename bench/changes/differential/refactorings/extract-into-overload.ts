import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const [value, types] = dice.pick(
    ['null', 'String | Object | CharSequence | Node | Object[]'],
    ['s', 'Object | CharSequence'],
    ['node', 'Object'],
    ['list', 'Object | Collection<Integer>'],
    ['words', 'Object'],
  );
  const overloads = ['Object', 'String', 'CharSequence', 'Node', 'Collection<?>', 'Object...', 'int']
    .filter((type) => type === 'Object' || dice.chance(0.3))
    .map((type) => `#(${type} v) { print("${type}"); }`)
    .join(' ');
  const call = dice.choose('take | new Taker');
  return {
    body: `print("start"); «${call}(${value}); print("end");→part(${value});»`,
    Host: `${overloads.replaceAll('#', 'void take')} static class Taker { ${overloads.replaceAll('#', 'Taker')} }
      «→private void part(${dice.choose(types!)} v) { ${call}(v); print("end"); }»`,
  };
};
