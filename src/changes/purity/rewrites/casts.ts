import { isName, partner } from '../../../java/tokens.ts';
import { declaredSlot, keysOf, type Node, type Term, walk } from '../normal-form/normal-form.ts';

/** Drops the cast from `T x = (T) call()`. Where the other version compiles without it, the assignment does the same. */
export function dropCasts(root: Node): void {
  for (const node of walk(root)) node.terms = withoutCast(node);
}

/** Only a definition that stays one may lose its cast: inlined, its value would have another type. */
export function withoutCast(node: Node): Term[] {
  const { terms } = node;
  const slot = terms[2]?.key === '(' ? declaredSlot(node) : null;
  if (!slot?.local.type || slot.local.dimensions > 0 || terms[2]!.frame !== slot.frame) return terms;
  const { tokens } = slot.frame.element;
  const open = terms[2]!.token;
  const { start, end } = slot.local.type;
  if (tokens.slice(start, end).join() !== tokens.slice(open + 1, partner(tokens, open)).join()) return terms;
  const keys = keysOf(terms);
  const close = partner(keys, 2);
  return isCall(keys.slice(close + 1, -1)) ? terms.toSpliced(2, close - 1) : terms;
}

/** Whether the keys are one chain that ends in a call, so that a cast before them applies to them all. */
function isCall(keys: readonly string[]): boolean {
  for (let at = 0; at < keys.length; at++) {
    const key = keys[at]!;
    if (at > 0 && (key === '(' || key === '[')) at = partner(keys, at);
    else if (key !== '' && key !== '.' && !isName(key)) return false;
  }
  return keys.at(-1) === ')';
}
