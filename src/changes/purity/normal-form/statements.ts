import { addTo } from '../../../collections.ts';
import { bodyOf } from '../../../java/body.ts';
import type { Local } from '../../../java/locals.ts';
import type { Element } from '../../../java/source-file.ts';
import type { Statement } from '../../../java/statements.ts';
import type { Range } from '../../../java/tokens.ts';
import { descendants, initialiserOf, nodeAt, nodeOf, type Node as SyntaxNode, treeOf } from '../../../java/tree.ts';
import type { Site } from '../../matching/types.ts';
import { TermReader } from './expressions.ts';
import { assigning, type Frame, made, type Node, type NormalForm, slotOf, slotTerm, type Term } from './normal-form.ts';
import { runOf, textOf } from './terms.ts';

/** As `written`, each statement is one run of tokens, which needs no parser and allows no rewrite. */
export type Reading = 'written' | 'tree';

/** Whether the member can be read as a tree. */
export function isParsed(element: Element): boolean {
  return descendants(treeOf(element), 'unparsed').length === 0;
}

/** A member's statements as nodes, before any rewrite. */
export function lower(frame: Frame, reading: Reading): NormalForm {
  const { element } = frame;
  const { statements, locals } = bodyOf(element);
  const reader = reading === 'tree' ? new TermReader(frame, bodyNode) : null;
  const idle: Site[] = [];
  const declarations = new Map<Statement, Local[]>();
  for (const local of locals) {
    if (local.role === 'variable' && local.statement.kind === 'simple') addTo(declarations, local.statement, local);
  }

  function bodyNode(statement: Statement): Node {
    return { kind: statement.kind, terms: [], children: nodesOf(statement), sites: [{ element, statement }] };
  }

  function run(statement: Statement, range: Range): Term {
    const bodies = statement.children.filter(
      (each) => isBody(each) && range.start < each.start && each.end <= range.end,
    );
    const nodes = bodies.length > 0 ? new Map(bodies.map((body) => [body.start - 1, bodyNode(body)])) : undefined;
    return runOf(frame, range, nodes);
  }

  function asWritten(statement: Statement, start: number): Term[] {
    const { kind, braces, children, own, end } = statement;
    const head = run(statement, { start, end: braces[0] ?? children.find((child) => !isBody(child))?.start ?? end });
    return kind === 'do' ? [head, run(statement, { start: own[1] ?? end, end })] : [head];
  }

  function nodeFor(statement: Statement, sites: Site[]): Node {
    const { kind, start } = statement;
    if (kind === 'else' || kind === 'finally') return { kind, terms: [], children: nodesOf(statement), sites };
    const own = reader && ownParts(frame, reader, nodeOf(element, statement));
    if (!own) return { kind, terms: asWritten(statement, start), children: nodesOf(statement), sites };
    // A switch that gives a case its value holds its cases in its term.
    return { ...own, children: own.kind === 'yield' ? [] : nodesOf(statement), sites };
  }

  function initialValue({ statement, initialiser, token }: Local): Term {
    const variable = reader && nodeAt(element, token);
    return variable?.kind === 'variable' && variable.initialiser
      ? reader!.read(variable.initialiser)
      : run(statement, initialiser!);
  }

  function nodesOf(parent: Statement): Node[] {
    const nodes: Node[] = [];
    for (const statement of parent.children) {
      if (isBody(statement)) continue;
      const { kind } = statement;
      const sites = [{ element, statement }];
      const declared = declarations.get(statement);
      if (declared) {
        // A declaration does nothing but assign. Its type is checked once its variable has a partner.
        for (const local of declared) {
          const slot = slotOf(frame, local);
          if (local.initialiser) nodes.push(assigning(slotTerm(slot), initialValue(local), sites));
        }
        if (!declared.some(({ initialiser }) => initialiser)) idle.push(...sites);
      } else if (kind === 'block' || isIdle(statement)) {
        idle.push(...sites);
        for (const node of nodesOf(statement)) nodes.push(node);
      } else {
        const isClause = kind === 'else' || kind === 'catch' || kind === 'finally';
        (isClause ? nodes.at(-1)!.children : nodes).push(nodeFor(statement, sites));
      }
    }
    return nodes;
  }

  function fieldTerms(head: Statement): Term[] {
    if (!reader) return asWritten(head, element.header.end);
    const value = element.variable ? initialiserOf(element) : treeOf(element);
    return value ? [reader.read(value)] : [];
  }

  const head = statements[0]!;
  const isField = element.kind === 'field';
  const sites = isField ? [{ element, statement: head }] : [];
  const root: Node = { kind: 'member', terms: isField ? fieldTerms(head) : [], children: nodesOf(head), sites };
  if (root.children.at(-1)?.sites[0]?.statement.text === 'return ;') idle.push(...root.children.pop()!.sites);
  return { root, idle, frames: [frame], calls: [], dropped: new Set(), untyped: new Set() };
}

function isBody({ kind }: Statement): boolean {
  return kind === 'lambda' || kind === 'class' || kind === 'cases';
}

/** An empty statement, or the call that a constructor starts with anyway. */
export function isIdle({ text, index }: Statement): boolean {
  return text === ';' || (text === 'super ( ) ;' && index === 1);
}

/** A statement without its branches; null for a header, which is compared as it is written. */
function ownParts(frame: Frame, reader: TermReader, node: SyntaxNode): Pick<Node, 'kind' | 'terms'> | null {
  const all = (...nodes: (SyntaxNode | null)[]): Term[] => nodes.flatMap((each) => (each ? reader.read(each) : []));
  const list = (nodes: SyntaxNode[]): Term => ({ ...made('list'), parts: all(...nodes) });
  switch (node.kind) {
    case 'expressionStatement': {
      const { parent } = node;
      const isValue = parent?.kind === 'case' && parent.arrow && parent.parent!.kind === 'switchExpression';
      return { kind: isValue ? 'yield' : 'simple', terms: all(node.expression) };
    }
    case 'return':
    case 'throw':
    case 'yield':
    case 'assert':
      return { kind: node.kind, terms: all(...node.children) };
    case 'break':
    case 'continue':
      return { kind: node.kind, terms: node.label ? [made('token', node.label)] : [] };
    case 'if':
    case 'while':
    case 'do':
      return { kind: node.kind, terms: all(node.condition) };
    case 'for': {
      const condition = node.condition ? reader.read(node.condition) : made('literal', 'true');
      if (node.initialisers.length + node.updates.length === 0) return { kind: 'while', terms: [condition] };
      return { kind: 'for', terms: [list(node.initialisers), condition, list(node.updates)] };
    }
    case 'forEach':
      return { kind: 'forEach', terms: all(node.variable, node.iterable) };
    case 'switch':
      return { kind: 'switch', terms: all(node.selector) };
    case 'synchronized':
      return { kind: 'synchronized', terms: all(node.lock) };
    case 'try':
      return { kind: 'try', terms: all(...node.resources) };
    case 'catch':
      return { kind: 'catch', terms: [made('token', textOf(frame, node.variable.type)), ...all(node.variable)] };
    case 'case': {
      const labels = [...all(...node.labels), ...(node.isDefault ? [made('token', 'default')] : [])];
      const terms = [made('token', node.arrow ? '->' : ':'), { ...made('list'), parts: labels }, ...all(node.guard)];
      return { kind: 'case', terms };
    }
    case 'declaration':
      return { kind: 'member', terms: all(node) };
    default:
      return null;
  }
}
