import { spell } from '../../../java/tokens.ts';
import {
  assigning,
  assignmentIn,
  declaredSlot,
  type Node,
  type NormalForm,
  type Term,
  walk,
} from '../normal-form/normal-form.ts';

/** Drops the cast from `T x = (T) call()`. Where the other version compiles without it, the assignment does the same. */
export function dropCasts({ root }: NormalForm): void {
  for (const node of walk(root)) {
    const value = withoutCast(node);
    if (value) node.terms = assigning(assignmentIn(node)![0], value, []).terms;
  }
}

/** The call in such a definition. Only one that stays a definition may lose its cast: inlined, it has another type. */
export function withoutCast(node: Node): Term | null {
  const slot = declaredSlot(node);
  const value = slot && assignmentIn(node)![1];
  if (!slot || value?.source?.kind !== 'cast' || value.frame !== slot.frame || slot.local.dimensions > 0) return null;
  const { tokens } = slot.frame.element;
  const operand = value.parts[0]!;
  return operand.kind === 'call' && spell(tokens, slot.local.type) === spell(tokens, value.source.type)
    ? operand
    : null;
}
