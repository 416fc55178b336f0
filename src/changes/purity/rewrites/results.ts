import { typeTokens } from '../../../java/header.ts';
import { absorb, assignmentIn, type Node, type NormalForm, type Slot, walk } from '../normal-form/normal-form.ts';
import { usesIn } from '../normal-form/places.ts';
import { elseOf, resultTypeOf, tailsOf } from './flow.ts';

/** Where each branch ends by setting a variable that is returned next, and used for nothing else, returns at once. */
export function returnResults({ root, dropped }: NormalForm): void {
  const nodes = walk(root);
  for (const { children } of nodes) {
    const at = children.findIndex(({ kind, terms }) => kind === 'return' && terms[0]?.slot);
    const [choice, last] = [children[at - 1], children[at]];
    if (!last || (choice?.kind !== 'if' && choice?.kind !== 'switch')) continue;
    const slot = last.terms[0]!.slot!;
    const { local, frame } = slot;
    if (local.role !== 'variable' || local.statement.kind !== 'simple' || local.annotations.length > 0) continue;
    if (resultTypeOf(last) !== typeTokens(frame.element.tokens, local).join('')) continue;
    // Nothing else sets it, so the compiler has checked that every path to the `return` passes one of these.
    const endings = endingsOf(choice, slot);
    if (nodes.flatMap((node) => usesIn(node, slot)).length !== endings.length + 1) continue;
    for (const { owner, index, exit } of endings) {
      const setter = owner.children[index]!;
      const sites = [...setter.sites, ...(exit?.sites ?? [])];
      owner.children.splice(index, exit ? 2 : 1, {
        kind: 'return',
        terms: [assignmentIn(setter)![1]],
        children: [],
        sites,
      });
    }
    absorb(choice, [...children.splice(at, 1)[0]!.sites, { element: frame.element, statement: local.statement }]);
    dropped.add(slot);
  }
}

/** An assignment after which a branch is left, by its end or by the `exit` that follows. */
interface Ending {
  owner: Node;
  index: number;
  exit: Node | null;
}

function endingsOf(choice: Node, slot: Slot): Ending[] {
  const branches = choice.kind === 'if' ? [choice, elseOf(choice)] : choice.children;
  return branches.flatMap((branch) => {
    const falls = branch?.kind === 'case' && branch.terms[0]!.key === ':' && branch !== branches.at(-1);
    return (branch ? tailsOf(branch) : []).flatMap(({ owner, index }) => {
      const last = owner.children[index];
      const exit = choice.kind === 'switch' && last?.kind === 'break' && last.terms.length === 0 ? last : null;
      const at = exit ? index - 1 : index;
      return assignmentIn(owner.children[at])?.[0].slot === slot && (exit || !falls) ? { owner, index: at, exit } : [];
    });
  });
}
