import { effect } from '../expressions.ts';
import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const [member, access] = dice.pick(
    [
      `${dice.maybe('synchronized', 0.2)} String title() { return "" + ${dice.choose('1 | Thread.holdsLock(Node.class)')}; }`,
      'title()',
    ],
    [`${dice.maybe('final')} int total = ${dice.choose('7 | Other.draw()')};`, 'total'],
    ['final List<String> seen = new ArrayList<>();', 'seen.add("x") + "" + new Node(null).seen'],
  );
  const receiver = dice.choose('node | new Node(null) | «node→Node» | node.next');
  return { body: `print(${receiver}.${access}); ${effect(dice)}`, Node: `«→static» ${member}` };
};
