import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const type = dice.choose('String | Integer | CharSequence');
  const change = dice.pick(
    `«v -> v ${dice.pick('==', '!=')} null→java.util.Objects::${dice.pick('isNull', 'nonNull')}»`,
    `«v -> v instanceof ${type}→${dice.pick(type, 'String')}.class::isInstance»`,
    `«v -> (${type}) v→${dice.pick(type, 'String')}.class::cast»`,
    `«(Object v)→v» -> ${dice.choose('show(v) | v.hashCode() | v == null')}`,
  );
  return {
    body: dice.pick(
      `Function<Object, Object> f = ${change}; print(f.apply(o));`,
      `Function<? super String, Object> f = ${change}; print(f.apply(s));`,
      `«Iterator<Integer> it = list.iterator(); while (it.hasNext()) { Integer v = it.next(); ${dice.maybe('it.remove();', 0.3)}→for (Integer v : list) {» print(v); } print(list);`,
      `Object[] all = «new ${dice.pick('Object', 'String')}[] →»{ s }; print(all.getClass());`,
    ),
  };
};
