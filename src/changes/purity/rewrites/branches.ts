import { absorb, isBareReturn, made, type Node, type NormalForm, sameTerm, walk } from '../normal-form/normal-form.ts';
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
    if (/^(for|forEach|while|do)$/.test(node.kind)) {
      if (isBareContinue(node.children.at(-1))) absorb(node, node.children.pop()!.sites);
      node.children = withoutGuards(node.children, isBareContinue);
    }
  }
  for (const node of walk(root).reverse()) {
    node.children = node.children.flatMap((child) => (child.kind === 'if' ? simplifyIf(child) : child));
    joinGuards(node.children);
    const clauses = node.children.filter(({ kind }) => kind === 'else' || kind === 'catch' || kind === 'finally');
    node.children.length -= clauses.length;
    turnGuards(node.children);
    node.children.push(...clauses);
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
  if (yes.length === 0 || (no.length > 0 && !jumps(yes) && (jumps(no) || isNegative(condition)))) {
    node.terms = [negated(condition)];
    [yes, no] = [no, yes];
  }
  if (no.length > 0 && !jumps(yes)) return [{ ...node, children: [...yes, { ...alternative, children: no }] }];
  absorb(node, alternative.sites);
  node.children = yes;
  return [joinNested(node), ...no];
}

/** Writes `if (a) return x; if (b) return x;` with `||`. */
function joinGuards(nodes: Node[]): void {
  for (let at = nodes.length - 2; at >= 0; at--) {
    const guards = [nodes[at]!, nodes[at + 1]!];
    if (!guards.every(({ kind, children }) => kind === 'if' && children.length === 1 && isJump(children[0]))) continue;
    const [first, second] = guards as [Node, Node];
    const [one, other] = [first.children[0]!, second.children[0]!];
    if (one.kind !== other.kind || !sameTerm(made('list', '', ...one.terms), made('list', '', ...other.terms)))
      continue;
    first.terms = [chained('||', first.terms[0]!, second.terms[0]!)];
    absorb(first, second.sites);
    absorb(one, other.sites);
    nodes.splice(at + 1, 1);
  }
}

/** Where a guard and what follows it both end with a jump, either can be the guard. */
function turnGuards(nodes: Node[]): void {
  if (nodes.length > MOST_STATEMENTS || !isJump(nodes.at(-1))) return;
  for (let at = nodes.length - 2; at >= 0; at--) {
    const guard = nodes[at]!;
    if (guard.kind !== 'if' || !isJump(guard.children.at(-1)) || !isNegative(guard.terms[0]!)) continue;
    guard.terms = [negated(guard.terms[0]!)];
    guard.children = nodes.splice(at + 1, nodes.length, ...guard.children);
  }
}

function joinNested(node: Node): Node {
  const [inner, other] = node.children;
  if (inner?.kind !== 'if' || other || elseOf(inner)) return node;
  node.terms = [chained('&&', node.terms[0]!, inner.terms[0]!)];
  absorb(node, inner.sites);
  node.children = inner.children;
  return node;
}
