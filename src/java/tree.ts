// The syntax tree of a member: the one way to learn the structure of code. `tree/nodes.ts` lists the kinds of node.
//
//   for (const call of descendants(treeOf(method), 'call')) bind(program, method, call.token);
//   const throws = descendants(treeOf(method), 'throw').filter((node) => !enclosing(node, 'lambda', 'class'));
//
// Types are ranges of tokens, for `writtenType`; modifiers and annotations are in a node's `header` or `local`.
// A tree is made on first use and shared by the versions of a file, so never change one. Making it may throw `Pending`.
import { bodyOf } from './body.ts';
import type { Element } from './source-file.ts';
import type { Statement } from './statements.ts';
import type { Range } from './tokens.ts';
import type { Expression, Member, Node, NodeKind, NodeOf } from './tree/nodes.ts';
import { TreeBuilder, unparsed } from './tree/statements.ts';

export type { Expression, Member, Node, NodeKind, NodeOf, Pattern, StatementNode } from './tree/nodes.ts';

/** A class's tree is only its header, since its members are elements with trees of their own. */
export function treeOf(element: Element): Member {
  const body = bodyOf(element);
  const head = body.statements[0]!;
  body.tree ??= element.chunk.declaration.broken ? unparsed(head) : new TreeBuilder(element.tokens, body).member(head);
  return body.tree;
}

/** A field's own initialiser: the fields of `int a = 1, b = 2;` share one tree. */
export function initialiserOf(field: Element): Expression | null {
  if (!field.variable?.initialiser) return null;
  const tree = treeOf(field);
  if (tree.kind === 'unparsed') return tree;
  const variables = tree.kind === 'declaration' ? tree.variables : [];
  return variables.find(({ token }) => token === field.variable!.token)?.initialiser ?? null;
}

/** The innermost node that holds a token. For the name in a call, that is the call. */
export function nodeAt(element: Element, token: number): Node {
  let node: Node = treeOf(element);
  for (let child = childAt(node, token); child; child = childAt(node, token)) node = child;
  return node;
}

function childAt({ children }: Node, token: number): Node | undefined {
  let low = 0;
  for (let high = children.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (children[middle]!.end <= token) low = middle + 1;
    else high = middle;
  }
  const child = children[low];
  return child && child.start <= token ? child : undefined;
}

/** The expression with exactly these tokens, if there is one. */
export function expressionAt(element: Element, { start, end }: Range): Expression | null {
  let node: Node | null = nodeAt(element, start);
  while (node && node.end < end) node = node.parent;
  return node && node.start === start && node.end === end && isExpression(node) ? node : null;
}

/**
 * The node of a statement as the matching knows it; `node.statement` leads back. An `else` or `finally` gives its
 * branch, and a statement inside unparsed code gives that.
 */
export function nodeOf(element: Element, statement: Statement): Node {
  const { kind, start, end } = statement;
  if (kind === 'lambda' || kind === 'class' || kind === 'cases') return nodeAt(element, end - 1);
  const isClause = kind === 'else' || kind === 'finally';
  const first = isClause ? start + 1 : start;
  let node = nodeAt(element, first);
  while (node.parent && node.parent.start === first && node.parent.statement === node.statement) node = node.parent;
  return node;
}

/** The node and everything in it, parents first and in source order; with `kinds`, only those. */
export function descendants(root: Node): Node[];
export function descendants<Kind extends NodeKind>(root: Node, ...kinds: Kind[]): NodeOf<Kind>[];
export function descendants(root: Node, ...kinds: NodeKind[]): Node[] {
  const found: Node[] = [];
  walk(root, (node) => {
    if (kinds.length === 0 || kinds.includes(node.kind)) found.push(node);
  });
  return found;
}

/** Visits the node and everything in it, parents first. Where `visit` returns false, it skips the node's children. */
export function walk(node: Node, visit: (node: Node) => unknown): void {
  if (visit(node) === false) return;
  for (let i = 0; i < node.children.length; i++) walk(node.children[i]!, visit);
}

/** The nearest node of one of the kinds around this one. */
export function enclosing<Kind extends NodeKind>(node: Node, ...kinds: Kind[]): NodeOf<Kind> | null {
  let around = node.parent;
  while (around && !(kinds as NodeKind[]).includes(around.kind)) around = around.parent;
  return around as NodeOf<Kind> | null;
}

export function withoutParentheses(expression: Expression): Expression {
  return expression.kind === 'parentheses' ? withoutParentheses(expression.inner) : expression;
}

/** What stands before the dot of a call or a field access, or before the `::` of a method reference. */
export function receiverOf(node: Node): Expression | null {
  return 'receiver' in node ? node.receiver : null;
}

/** The outermost parentheses around the node, or the node itself. */
export function withParentheses(node: Node): Node {
  return node.parent?.kind === 'parentheses' ? withParentheses(node.parent) : node;
}

/** The call or creation that has the node as an argument. */
export function callTaking(node: Node): NodeOf<'call' | 'new' | 'constructorCall' | 'constant'> | null {
  const argument = withParentheses(node);
  const { parent } = argument;
  return parent && 'arguments' in parent && (parent.arguments as Node[]).includes(argument) ? parent : null;
}

/** Whether an expression is evaluated whenever its own statement runs to its end. */
export function isAlwaysEvaluated(node: Node): boolean {
  const { parent } = node;
  if (!parent || !(isExpression(parent) || parent.kind === 'variable')) return parent?.kind !== 'assert';
  const chooses = parent.kind === 'conditional' || (parent.kind === 'binary' && /^(&&|\|\|)$/.test(parent.operator));
  return parent.kind !== 'lambda' && (!chooses || parent.children[0] === node) && isAlwaysEvaluated(parent);
}

const EXPRESSIONS: Record<Expression['kind'], true> = {
  unparsed: true,
  lambda: true,
  assignment: true,
  conditional: true,
  binary: true,
  instanceof: true,
  cast: true,
  unary: true,
  switchExpression: true,
  literal: true,
  name: true,
  access: true,
  this: true,
  super: true,
  call: true,
  constructorCall: true,
  new: true,
  newArray: true,
  array: true,
  index: true,
  parentheses: true,
  methodReference: true,
  classLiteral: true,
};

export function isExpression(node: Node): node is Expression {
  return node.kind in EXPRESSIONS;
}
