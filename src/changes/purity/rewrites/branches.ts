import { absorb, isBareReturn, type Node, type NormalForm, walk } from '../normal-form/normal-form.ts';
import { elseOf, isJump, otherwise, thenOf } from './flow.ts';
import { chained, isNegative, negated } from './idioms/logic.ts';

/** Each guard nests the rest one level deeper. */
const MOST_STATEMENTS = 200;

/**
 * Writes the same decisions in one way: no `else` after a jump, no negated condition with an `else`, no early `return`
 * or `continue` where an `if` would do, and `&&` for nested conditions.
 */
export function simplifyBranches({ root }: NormalForm): void {
  root.children = withoutEarlyReturns(root.children);
  for (const node of walk(root)) {
    if (/^(for|forEach|while|do)$/.test(node.kind)) node.children = withoutGuards(node.children, isBareContinue);
  }
  for (const node of walk(root).reverse()) {
    node.children = node.children.flatMap((child) => (child.kind === 'if' ? simplifyIf(child) : child));
  }
}

/** For statements that end a method without a result: `if (c) { a; return; } b;` becomes `if (c) a; else b;`. */
export function withoutEarlyReturns(nodes: Node[]): Node[] {
  return withoutGuards(nodes, isBareReturn);
}

function isBareContinue(node: Node | undefined): boolean {
  return node?.kind === 'continue' && node.terms.length === 0;
}

function withoutGuards(nodes: Node[], leaves: (node: Node | undefined) => boolean): Node[] {
  const at = nodes.findIndex((node) => node.kind === 'if' && leaves(node.children.at(-1)));
  const guard = nodes[at];
  if (!guard || nodes.length > MOST_STATEMENTS) return nodes;
  absorb(guard, guard.children.pop()!.sites);
  const rest = withoutGuards(nodes.slice(at + 1), leaves);
  if (rest.length > 0) guard.children.push(otherwise(rest));
  return nodes.slice(0, at + 1);
}

function simplifyIf(node: Node): Node[] {
  const alternative = elseOf(node);
  if (!alternative) return [joinNested(node)];
  let [yes, no] = [thenOf(node), alternative.children];
  const condition = node.terms[0]!;
  const jumps = (nodes: Node[]): boolean => isJump(nodes.at(-1));
  if (yes.length === 0 || (no.length > 0 && (jumps(yes) === jumps(no) ? isNegative(condition) : jumps(no)))) {
    node.terms = [negated(condition)];
    [yes, no] = [no, yes];
  }
  if (no.length > 0 && !jumps(yes)) return [{ ...node, children: [...yes, { ...alternative, children: no }] }];
  absorb(node, alternative.sites);
  node.children = yes;
  return [joinNested(node), ...no];
}

function joinNested(node: Node): Node {
  const [inner, other] = node.children;
  if (inner?.kind !== 'if' || other || elseOf(inner)) return node;
  node.terms = [chained('&&', node.terms[0]!, inner.terms[0]!)];
  absorb(node, inner.sites);
  node.children = inner.children;
  return node;
}
