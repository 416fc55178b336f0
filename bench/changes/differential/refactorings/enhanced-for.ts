import { effect } from '../expressions.ts';
import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const type = dice.choose('int | int | long | Integer | Object');
  const [before, source] = dice.pick(
    [`for (int k = ${dice.choose('0 | 0 | 0 | 1')}; k < a.length; k++) { ${type} v = a[k];`, 'a'],
    [`for (int k = 0; k < cells.length; k++) { ${type} v = cells[k];`, 'cells'],
    [`for (int k = 0; k < list.size(); k++) { ${type} v = list.get(k);`, 'list'],
    [`for (Iterator<Integer> it = list.iterator(); it.hasNext();) { ${type} v = it.next();`, 'list'],
  );
  return {
    body: `«${before}→for (${type} v : ${source}) {» print(show(v)); ${dice.pick(effect(dice), 'list.remove(0);', 'shrink();', 'a = new int[1];')} }`,
    Host: `${dice.maybe('private')} int[] cells = {1, 2, 3}; void shrink() { ${dice.choose('cells = new int[1]; | cells[1]++;')} }`,
  };
};
