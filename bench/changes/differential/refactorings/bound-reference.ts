import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const receiver = dice.choose('held | held | this.held | node | made | new Node(null)');
  const field = dice.choose(
    'final Node held = new Node(null); | static final Node held = new Node(null); | Node held = new Node(null); | final Node held = null; | final Node held; Host() { held = new Node(null); } | final Node held; Host() { source(null); held = new Node(null); }',
  );
  const early = dice.choose(' |  |  | Object first = source(null); | static Object first = new Host().source(null);');
  return {
    body: `Supplier<Object> f = source(node); print("made"); ${field.includes('final') ? '' : 'held = new Node(null); held.size = 7;'} print(f.get()); print(f.get());`,
    Host: `${early} ${field} Supplier<Object> source(Node node) { Node made = new Node(null); return «() -> ${receiver}.text()→${receiver}::text»; }`,
  };
};
