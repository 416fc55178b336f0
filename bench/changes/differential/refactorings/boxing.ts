import { expression, type Type, use } from '../expressions.ts';
import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const number = expression(dice, dice.pick('int', 'int', 'char', 'long'), 1);
  const [type, value] = dice.pick<[Type, string]>(
    ['Object', `«${dice.choose('Integer | Long')}.valueOf(${number})→${number}»`],
    ['int', 'boxed«.intValue()→»'],
    ['Object', `«Boolean.TRUE→true»`],
    ['String', `«${dice.choose('String.valueOf | Integer.toString')}(${number})→("" + ${number})»`],
    ['long', `«${dice.choose('0x10 | 020 | 0b10000 | 16L | 016 | 0xFFFFFFF0')}→16»`],
    ['double', `«${dice.choose('.1 | 0.10d | 1e-1 | 0.1f')}→0.1»`],
    ['boolean', `«(${dice.choose('o | s | boxed')} ${dice.pick('==', '!=')} null)→java.util.Objects.isNull(o)»`],
    ['boolean', `«${dice.choose('s.equals("") | "".equals(s)')}→s.isEmpty()»`],
    ['int', `«(2 ${dice.pick('*', '+', '-')} i)→(i ${dice.pick('*', '+', '-')} 2)»`],
  );
  const declared = dice.pick(type, type, 'Object', 'var');
  return { body: dice.pick(`${declared} v = ${value}; ${use(dice, 'Object', 'v')}`, use(dice, type, value)) };
};
