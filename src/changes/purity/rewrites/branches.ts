import { partner } from '../../../java/tokens.ts';
import {
  absorb,
  isBareReturn,
  keysOf,
  made,
  type Node,
  parenthesised,
  type Term,
  walk,
} from '../normal-form/normal-form.ts';

/**
 * Writes the same decisions in one way: no `else` after a jump, no negated condition with an `else`, no early `return`
 * where an `if` would do, and `&&` for nested conditions.
 */
export function simplifyBranches(root: Node): void {
  root.children = withoutEarlyReturns(root.children);
  for (const node of walk(root).reverse()) {
    node.children = node.children.flatMap((child) => (child.kind === 'if' ? simplifyIf(child) : child));
  }
}

/** For statements that end a method without a result: `if (c) { a; return; } b;` becomes `if (c) a; else b;`. */
export function withoutEarlyReturns(nodes: Node[]): Node[] {
  const at = nodes.findIndex((node) => node.kind === 'if' && !elseOf(node) && isBareReturn(node.children.at(-1)));
  const guard = nodes[at];
  // Each guard nests the rest one level deeper.
  if (!guard || nodes.length > MOST_STATEMENTS) return nodes;
  absorb(guard, guard.children.pop()!.sites);
  const rest = withoutEarlyReturns(nodes.slice(at + 1));
  if (rest.length > 0) guard.children.push({ kind: 'else', terms: [made('else')], children: rest, sites: [] });
  return nodes.slice(0, at + 1);
}

const MOST_STATEMENTS = 200;

function simplifyIf(node: Node): Node[] {
  const otherwise = elseOf(node);
  if (!otherwise) return [joinNested(node)];
  let [yes, no] = [node.children.slice(0, -1), otherwise.children];
  const negative = ['!', ' !='].includes(topLevel(conditionOf(node)));
  const swaps = yes.length === 0 || (no.length > 0 && (jumps(yes) === jumps(no) ? negative : jumps(no)));
  if (swaps) {
    setCondition(node, negated(conditionOf(node)));
    [yes, no] = [no, yes];
  }
  if (no.length > 0 && !jumps(yes)) return [{ ...node, children: [...yes, { ...otherwise, children: no }] }];
  absorb(node, otherwise.sites);
  node.children = yes;
  return [joinNested(node), ...no];
}

function joinNested(node: Node): Node {
  const [inner, other] = node.children;
  if (inner?.kind !== 'if' || other || elseOf(inner)) return node;
  const [first, second] = [node, inner].map(conditionOf) as [Term[], Term[]];
  // `&&` is associative, so a conjunction on the right needs no brackets.
  const right = /\|\||[?=]( |$)/.test(topLevel(second).replace(/[=!<>]=/g, '')) ? parenthesised(second) : second;
  setCondition(node, [...parenthesised(first), made('&&'), ...right]);
  absorb(node, inner.sites);
  node.children = inner.children;
  return node;
}

function negated(condition: Term[]): Term[] {
  const operators = topLevel(condition);
  if (operators === '!') return condition.slice(1);
  // `<` and `>=` are not opposites where a number is NaN, but `==` and `!=` always are.
  if (operators !== ' ==' && operators !== ' !=') return [made('!'), ...parenthesised(condition)];
  const keys = keysOf(condition);
  let at = 0;
  while (keys[at] !== operators.trim()) at = (keys[at] === '(' || keys[at] === '[' ? partner(keys, at) : at) + 1;
  return condition.with(at, made(keys[at] === '==' ? '!=' : '=='));
}

/** The operators outside brackets, each after a space unless it starts the expression. */
function topLevel(terms: readonly Term[]): string {
  const keys = keysOf(terms);
  let operators = '';
  for (let at = 0; at < keys.length; at++) {
    if (keys[at] === '(' || keys[at] === '[') at = partner(keys, at);
    else if (/^([-+*/%&|^!=<>?~]+|instanceof)$/.test(keys[at]!)) operators += at === 0 ? keys[at] : ` ${keys[at]}`;
  }
  return operators;
}

function conditionOf({ terms }: Node): Term[] {
  return terms.slice(2, -1);
}

function setCondition(node: Node, condition: Term[]): void {
  node.terms = [...node.terms.slice(0, 2), ...condition, made(')')];
}

function elseOf({ children }: Node): Node | undefined {
  return children.at(-1)?.kind === 'else' ? children.at(-1) : undefined;
}

function jumps(nodes: readonly Node[]): boolean {
  const last = nodes.at(-1);
  return last?.kind === 'simple' && /^(return|throw|break|continue)$/.test(last.terms[0]!.key);
}
