import {
  assigning,
  assignmentIn,
  made,
  type Node,
  type NormalForm,
  sameTerm,
  type Term,
  walk,
} from '../normal-form/normal-form.ts';
import { elseOf, resultTypeOf, thenOf } from './flow.ts';
import { isBoolean, isPrimitiveBoolean } from './idioms/logic.ts';

/**
 * Writes an `if` that returns or assigns `true` or `false` as a conditional, which the idioms turn into `&&` and `||`.
 * It follows `simplifyBranches`, so no `else` comes after a `return`.
 */
export function joinBooleanBranches({ root }: NormalForm): void {
  for (const { children } of walk(root).reverse()) {
    for (let at = children.length - 1; at >= 0; at--) {
      const node = children[at]!;
      const [yes, more] = node.kind === 'if' ? thenOf(node) : [];
      if (!yes || more) continue;
      const alternative = elseOf(node);
      const joined = alternative ? joinAssignments(node, yes, alternative) : joinReturns(node, yes, children[at + 1]);
      if (joined) children.splice(at, alternative ? 1 : 2, joined);
    }
  }
}

function joinReturns(node: Node, yes: Node, no: Node | undefined): Node | null {
  if (yes.kind !== 'return' || no?.kind !== 'return' || yes.terms.length === 0) return null;
  const sites = [...node.sites, ...yes.sites, ...no.sites];
  const value = choice(node, yes.terms[0]!, no.terms[0]!, resultTypeOf({ ...node, sites }) === 'boolean');
  return value && { kind: 'return', terms: [value], children: [], sites };
}

function joinAssignments(node: Node, yes: Node, alternative: Node): Node | null {
  const [no, more] = alternative.children;
  const [first, second] = [assignmentIn(yes), assignmentIn(no)];
  if (more || !first || !second || first[0].parts.length > 0 || !sameTerm(first[0], second[0])) return null;
  const value = choice(node, first[1], second[1], isPrimitiveBoolean(first[0]));
  return value && assigning(first[0], value, [...node.sites, ...yes.sites, ...alternative.sites, ...no!.sites]);
}

/** Beside a literal, a conditional unboxes its other branch. */
function choice({ terms }: Node, yes: Term, no: Term, unboxed: boolean): Term | null {
  const fits = [yes, no].some(isBoolean) && (unboxed || [yes, no].every(isPrimitiveBoolean));
  return fits ? made('conditional', '', terms[0]!, yes, no) : null;
}
