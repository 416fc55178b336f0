import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const receiver = dice.choose('current | current | pick() | new Node(node) | current.next | (current = node)');
  const argument = dice.choose('i | 3 | next() | boxed | current.size');
  const value = dice.choose(
    '#size + @ | #text() | #next.with(@) | #with(@) | #size + #size | @ + #size | #text() + #mark | "a" + @ | Other.draw() + #size',
  );
  const old = value.replaceAll('#', `${receiver}.`).replaceAll('@', argument);
  return {
    body: `current = node; print(${dice.maybe('next() + " " + ', 0.3)}(«${old}→${receiver}.part(${argument})»));`,
    Host: 'Node current; Node pick() { print("pick"); return current; }',
    Node: `«→${/text|with|"a"/.test(value) ? 'String' : 'int'} part(int v) { return ${value.replaceAll('#', '').replaceAll('@', 'v')}; }»`,
  };
};
