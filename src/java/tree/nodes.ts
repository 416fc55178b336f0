import type { Header } from '../header.ts';
import type { Local } from '../locals.ts';
import type { Statement } from '../statements.ts';
import type { Range } from '../tokens.ts';

/** What every node has. Its range, and each `token` and `type`, index the tokens of its element. */
export interface NodeBase extends Range {
  parent: Node | null;
  /** In source order. */
  children: Node[];
  /** The statement, as the matching and the line categories know it, that this node is or is part of. */
  statement: Statement;
}

/** The name that a node declares or uses. Its `token` is what `bind` takes. */
interface Named {
  name: string;
  token: number;
}

interface Expressions {
  /** Also `null`, `true` and `false`. */
  literal: { text: string };
  /** A simple name: of a variable or, before a dot, of a class or package. */
  name: Named;
  /** `a.b`: a field or, before another dot, a class or package. */
  access: Named & { receiver: Expression };
  this: { qualifier: Range | null };
  /** Only ever a receiver. */
  super: { qualifier: Range | null };
  call: Named & { receiver: Expression | null; typeArguments: Range[]; arguments: Expression[] };
  /** `this(…)` or `super(…)`, as `name` says. */
  constructorCall: Named & { outer: Expression | null; arguments: Expression[] };
  /** `name` is the class's simple name, and `keyword` the index of `new`. An anonymous class has a `body`. */
  new: Named & {
    outer: Expression | null;
    keyword: number;
    type: Range;
    arguments: Expression[];
    body: NodeOf<'class'> | null;
  };
  /** `type` has no brackets. */
  newArray: { type: Range; dimensions: number; sizes: Expression[]; initialiser: NodeOf<'array'> | null };
  /** `{ a, b }` */
  array: { elements: Expression[] };
  index: { array: Expression; index: Expression };
  parentheses: { inner: Expression };
  /** Also `++` and `--`. */
  unary: { operator: string; postfix: boolean; operand: Expression };
  binary: { left: Expression; operator: string; right: Expression };
  /** Also `+=` and its like. */
  assignment: { target: Expression; operator: string; value: Expression };
  conditional: { condition: Expression; consequent: Expression; alternative: Expression };
  /** The `type` of `(A & B) c` spans both. */
  cast: { type: Range; operand: Expression };
  instanceof: { operand: Expression; type: Range; pattern: Pattern | null };
  lambda: { parameters: NodeOf<'variable'>[]; body: Expression | NodeOf<'block'> };
  /** `name` may be `new`. A `type` with arguments or brackets, as in `int[]::new`, takes the place of the receiver. */
  methodReference: Named & { receiver: Expression | null; type: Range | null };
  classLiteral: { type: Range };
  switchExpression: { selector: Expression; cases: NodeOf<'case'>[] };
}

interface Statements {
  block: { statements: StatementNode[] };
  /** Of local variables or of fields. */
  declaration: { variables: NodeOf<'variable'>[] };
  /** After the arrow of a switch expression's case, it gives the value. */
  expressionStatement: { expression: Expression };
  if: { condition: Expression; consequent: StatementNode; alternative: StatementNode | null };
  while: { condition: Expression; body: StatementNode };
  do: { body: StatementNode; condition: Expression };
  for: {
    initialisers: (NodeOf<'variable'> | Expression)[];
    condition: Expression | null;
    updates: Expression[];
    body: StatementNode;
  };
  forEach: { variable: NodeOf<'variable'>; iterable: Expression; body: StatementNode };
  switch: { selector: Expression; cases: NodeOf<'case'>[] };
  /** Its range includes its catches and its `finally`. */
  try: {
    resources: (NodeOf<'variable'> | Expression)[];
    body: NodeOf<'block'>;
    catches: NodeOf<'catch'>[];
    finaliser: NodeOf<'block'> | null;
  };
  synchronized: { lock: Expression; body: NodeOf<'block'> };
  labelled: { label: string; body: StatementNode };
  return: { value: Expression | null };
  yield: { value: Expression };
  throw: { value: Expression };
  break: { label: string | null };
  continue: { label: string | null };
  assert: { condition: Expression; message: Expression | null };
  empty: Record<never, never>;
  /** A local class, or without a `header` the body of an anonymous class or enum constant. */
  class: { header: Header | null; members: Member[] };
}

interface Parts {
  /** Also a constructor or an initialiser block, as its header's `form` says. */
  method: { header: Header; parameters: NodeOf<'variable'>[]; body: NodeOf<'block'> | null };
  constant: Named & { arguments: Expression[]; body: NodeOf<'class'> | null };
  /** It starts at its name. `local` is null for an element's own field, and `type` where none is written. */
  variable: Named & { type: Range | null; local: Local | null; initialiser: Expression | null };
  /** `case 1: case 2:` is two, the first with an empty body. */
  case: {
    labels: (Expression | Pattern)[];
    isDefault: boolean;
    guard: Expression | null;
    arrow: boolean;
    body: StatementNode[];
  };
  catch: { types: Range[]; variable: NodeOf<'variable'>; body: NodeOf<'block'> };
  /** Both are null for `_`. */
  typePattern: { type: Range | null; variable: NodeOf<'variable'> | null };
  recordPattern: { type: Range; components: Pattern[] };
  /** A syntax error, or code nested too deeply. It may stand for any statement or expression, and may do anything. */
  unparsed: Record<never, never>;
}

export type Fields = Expressions & Statements & Parts;
export type NodeKind = keyof Fields;

/** The nodes of one or more kinds, such as `NodeOf<'call' | 'new'>`. */
export type NodeOf<Kind extends NodeKind> = { [K in Kind]: NodeBase & { kind: K } & Fields[K] }[Kind];

export type Expression = NodeOf<keyof Expressions | 'unparsed'>;
export type StatementNode = NodeOf<keyof Statements | 'unparsed'>;
export type Pattern = NodeOf<'typePattern' | 'recordPattern'>;
/** What a class declares. A stray `;` is `empty`. */
export type Member = NodeOf<'method' | 'declaration' | 'constant' | 'class' | 'empty' | 'unparsed'>;
export type Node = NodeOf<NodeKind>;

/** Makes a node the parent of those among its fields, which must be listed in source order. */
export function createNode<Kind extends NodeKind>(
  kind: Kind,
  { start, end }: Range,
  statement: Statement,
  fields: Fields[Kind],
): NodeOf<Kind> {
  const node = { kind, start, end, parent: null, children: [], statement } as NodeBase & Record<string, unknown>;
  for (const key in fields) {
    const value = fields[key];
    node[key] = value;
    if (Array.isArray(value)) for (let i = 0; i < value.length; i++) adopt(node, value[i]);
    else if (typeof value === 'object') adopt(node, value);
  }
  return node as unknown as NodeOf<Kind>;
}

function adopt(parent: NodeBase, value: unknown): void {
  const child = value as Node | null;
  if (!child?.kind) return;
  child.parent = parent as Node;
  parent.children.push(child);
}
