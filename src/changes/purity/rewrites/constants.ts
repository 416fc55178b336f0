import { absorb, assignmentIn, type Node, type NormalForm, walk } from '../normal-form/normal-form.ts';
import { elseOf, thenOf } from './flow.ts';
import { isBoolean } from './idioms/logic.ts';

/** Folds what passing a literal or a variable to a helper leaves behind: `if (false)` and `x = x`. */
export function foldBranches({ root }: NormalForm): void {
  for (const node of walk(root).reverse()) node.children = node.children.flatMap((child) => fold(child, node));
}

/** The `if` itself stays unproven, since a helper's new switch is new logic even while every caller sets it alike. */
function fold(node: Node, parent: Node): Node[] {
  if (node.kind === 'if' && isBoolean(node.terms[0]!))
    return node.terms[0]!.key === 'true' ? thenOf(node) : (elseOf(node)?.children ?? []);
  const [target, value] = assignmentIn(node) ?? [];
  const heir = target?.slot && target.slot === value!.slot && parent.children.find((sibling) => sibling !== node);
  if (!heir) return [node];
  absorb(heir, node.sites);
  return [];
}
