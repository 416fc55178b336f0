import { Pending } from './pending.ts';
import type { Element } from './source-file.ts';
import { isName, isString, type Range } from './tokens.ts';

/** As much of an expression as its type depends on. Tokens are indexes into the declaration. */
export type Expression =
  | { kind: 'literal' | 'this' | 'name' | 'call'; token: number }
  | { kind: 'cast' | 'new'; token: number }
  | { kind: 'index'; array: Expression }
  | { kind: 'operation'; operators: string[]; operands: Expression[] }
  | { kind: 'conditional'; branches: Expression[] }
  | { kind: 'other' };

/** The library's own types list every rule; walking by position needs only this much. */
interface CstNode {
  name: string;
  location: { startOffset: number };
  children: Record<string, CstElement[]>;
}
type IToken = { image: string; startOffset: number };
type CstElement = CstNode | IToken;
type Parse = (text: string, entryPoint: string) => CstNode;

/** Loading the parser takes longer than most changes do, so it waits until a proof needs it. */
let loadedParse: Parse | undefined;

function parse(tokens: readonly string[], range: Range, entryPoint: string, suffix: string): Parsed | null {
  if (!loadedParse) {
    throw new Pending(import('java-parser').then((library) => (loadedParse = library.parse as unknown as Parse)));
  }
  let text = '';
  const tokenAt = new Map<number, number>();
  for (let at = range.start; at < range.end; at++) {
    tokenAt.set(text.length, at);
    text += spelling(tokens, at) + (tokens[at] === '>' && tokens[at + 1]?.[0] === '>' ? '' : ' ');
  }
  try {
    return { tree: loadedParse(text + suffix, entryPoint), tokenAt };
  } catch {
    return null;
  }
}

interface Parsed {
  tree: CstNode;
  /** Token indexes by their offset in the parsed text. */
  tokenAt: Map<number, number>;
}

/** Stands in for what java-parser rejects although some Java allows it, and for text that the grammar ignores. */
function spelling(tokens: readonly string[], at: number): string {
  const token = tokens[at]!;
  if (isString(token)) return '""';
  if (token[0] === "'") return "'c'";
  const declaresEnum = isName(tokens[at + 1]) && (tokens[at + 2] === '{' || tokens[at + 2] === 'implements');
  if (token === 'enum' ? !declaresEnum : token === 'assert' && tokens[at - 1] === '.') return 'name';
  return /[\x80-\xff]/.test(token) ? 'name' : token;
}

/** Whether a member is valid Java. The splitter has already checked all there is to a class's header. */
export function parses({ kind, chunk: { declaration }, header, tokens }: Element): boolean {
  if (declaration.broken) return false;
  if (kind === 'class') return true;
  const whole = { start: 0, end: tokens.length };
  // The parser rejects leftover tokens, so any entry point that succeeds has read them all.
  declaration.parses ??= entryPoints(header.form).some((entryPoint) => parse(tokens, whole, entryPoint, '') !== null);
  return declaration.parses;
}

function entryPoints(form: string): string[] {
  if (form === 'constant') return ['enumConstant'];
  if (form === 'field') return ['fieldDeclaration'];
  if (form === 'method')
    return ['methodDeclaration', 'interfaceMethodDeclaration', 'annotationInterfaceElementDeclaration'];
  return form === 'constructor'
    ? ['constructorDeclaration', 'compactConstructorDeclaration']
    : ['classBodyDeclaration'];
}

export function parseExpression(tokens: readonly string[], range: Range): Expression {
  const parsed = parse(tokens, range, 'expressionStatement', ';');
  return parsed ? convert(child(child(parsed.tree, 'statementExpression')!, 'expression')!, parsed.tokenAt) : OTHER;
}

const OTHER: Expression = { kind: 'other' };

function child(node: CstNode, name: string): CstNode | undefined {
  return node.children[name]?.[0] as CstNode | undefined;
}

function offsetOf(element: CstElement): number {
  return 'image' in element ? element.startOffset : element.location.startOffset;
}

function inOrder(node: CstNode): CstElement[] {
  return Object.values(node.children)
    .flat()
    .sort((a, b) => offsetOf(a) - offsetOf(b));
}

function lastToken(element: CstElement): IToken {
  return 'image' in element ? element : lastToken(inOrder(element).at(-1)!);
}

function convert(node: CstNode, tokenAt: Map<number, number>): Expression {
  const parts = inOrder(node);
  const nodes = parts.filter((part): part is CstNode => !('image' in part));
  const token = tokenAt.get(offsetOf(node))!;
  switch (node.name) {
    case 'expression':
    case 'parenthesisExpression':
      return convert(nodes[0]!, tokenAt);
    case 'conditionalExpression':
      if (nodes.length === 1) return convert(nodes[0]!, tokenAt);
      return { kind: 'conditional', branches: nodes.slice(1).map((branch) => convert(branch, tokenAt)) };
    case 'binaryExpression':
    case 'unaryExpression': {
      if (parts.length === 1) return convert(nodes[0]!, tokenAt);
      const operands = nodes.filter(({ name }) => name !== 'shiftOperator');
      const operators = parts.filter((part) => !operands.includes(part as CstNode));
      return {
        kind: 'operation',
        operators: operators.map((operator) => ('image' in operator ? operator.image : '<<')),
        operands: operands.map((operand) => convert(operand, tokenAt)),
      };
    }
    case 'primary':
      return convertPrimary(nodes, tokenAt);
    case 'primaryPrefix':
      return nodes[0] ? convert(nodes[0], tokenAt) : { kind: 'this', token };
    case 'fqnOrRefType':
      return { kind: 'name', token: tokenAt.get(lastToken(node).startOffset)! };
    case 'literal':
      return { kind: 'literal', token };
    case 'castExpression':
      return { kind: 'cast', token };
    case 'newExpression':
      return { kind: 'new', token };
    default:
      return OTHER;
  }
}

function convertPrimary([prefix, ...suffixes]: CstNode[], tokenAt: Map<number, number>): Expression {
  let expression = convert(prefix!, tokenAt);
  for (const suffix of suffixes) {
    const token = tokenAt.get(lastToken(suffix).startOffset)!;
    if (suffix.children.Identifier) expression = { kind: 'name', token };
    else if (suffix.children.This) expression = { kind: 'this', token };
    else if (suffix.children.arrayAccessSuffix) expression = { kind: 'index', array: expression };
    else if (suffix.children.methodInvocationSuffix && expression.kind === 'name') {
      expression = { kind: 'call', token: expression.token };
    } else expression = OTHER;
  }
  return expression;
}
