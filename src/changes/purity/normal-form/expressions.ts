import { bind } from '../../../java/binding.ts';
import { bodyOf } from '../../../java/body.ts';
import { is } from '../../../java/elements.ts';
import { innerClassesAt } from '../../../java/scopes.ts';
import type { Statement } from '../../../java/statements.ts';
import { isLiteral, type Range } from '../../../java/tokens.ts';
import type { Expression, NodeOf, Node as SyntaxNode } from '../../../java/tree.ts';
import { mayBeConstant, noticesConstants } from '../evaluation/folding.ts';
import { followParameters } from './arguments.ts';
import { literalKey } from './literals.ts';
import { isQualifier, type Meaning, meaningAt, needsBinding, selfKey, unequalled } from './names.ts';
import { bodyTerm, type Frame, made, NONE, type Node, slotOf, type Term, type TermKind } from './normal-form.ts';
import { runOf, textOf } from './terms.ts';

type Named = NodeOf<'name' | 'access' | 'call' | 'methodReference'>;

/** Makes terms from the syntax tree of one frame. Parentheses leave no trace, since the tree has their meaning. */
export class TermReader {
  readonly #frame: Frame;
  readonly #bodyOf: (statement: Statement) => Node;

  constructor(frame: Frame, bodyOf: (statement: Statement) => Node) {
    this.#frame = frame;
    this.#bodyOf = bodyOf;
  }

  read(node: SyntaxNode): Term {
    const frame = this.#frame;
    switch (node.kind) {
      case 'parentheses':
        return this.read(node.inner);
      case 'literal':
        return this.#term(node.kind, literalKey(node.text), node);
      case 'name':
      case 'access':
      case 'call':
      case 'methodReference':
        return this.#named(node);
      case 'this':
        if (node.qualifier) return this.#term(node.kind, textOf(frame, node), node);
        if (frame.receiver && innerClassesAt(frame.element, node.start).length === 0) return frame.receiver;
        return this.#term(node.kind, selfKey(frame, node.start), node);
      case 'unary':
        return this.#term(node.kind, node.postfix ? `_${node.operator}` : node.operator, node, [node.operand]);
      case 'binary':
      case 'assignment':
        return this.#term(node.kind, node.operator, node, node.children);
      case 'conditional':
      case 'index':
      case 'array':
        return this.#term(node.kind, '', node, node.children);
      case 'super':
      case 'cast':
      case 'classLiteral':
      case 'newArray':
        return this.#term(node.kind, this.#gaps(node).join(' _ '), node, node.children);
      case 'instanceof':
        return this.#term(node.kind, textOf(frame, { start: node.operand.end + 1, end: node.type.end }), node, [
          node.operand,
          ...(node.pattern?.kind === 'typePattern' ? node.pattern.children : node.pattern ? [node.pattern] : []),
        ]);
      case 'new':
        return this.#creation(node, textOf(frame, { start: node.keyword + 1, end: node.type.end }));
      case 'constructorCall':
        return this.#creation(node, textOf(frame, { start: node.outer?.end ?? node.start, end: node.token + 1 }));
      case 'constant':
        return this.#creation(node, '');
      case 'lambda':
        return this.#term(node.kind, '', node, node.children);
      case 'block':
        return bodyTerm(this.#bodyOf(node.statement));
      case 'switchExpression': {
        const cases = node.statement.children.find(({ kind, end }) => kind === 'cases' && end === node.end);
        const body = cases
          ? this.#bodyOf(cases)
          : { ...this.#bodyOf(node.statement), kind: 'cases' as const, sites: [] };
        return { ...this.#term(node.kind, '', node, [node.selector]), body };
      }
      case 'variable':
        return this.#variable(node);
      default:
        return this.#term('run', this.#gaps(node).join(' _ '), node, node.children);
    }
  }

  #term(kind: TermKind, key: string, source: SyntaxNode, children: readonly SyntaxNode[] = []): Term {
    const parts = children.map((child) => this.read(child));
    const token = 'token' in source ? source.token : -1;
    return { kind, key, parts, slot: null, body: null, frame: this.#frame, source, token };
  }

  /** The text around a node's children, such as types, modifiers and annotations. */
  #gaps({ start, end, children }: SyntaxNode): string[] {
    const edges: Range[] = [{ start, end: start }, ...children];
    return edges.map((edge, i) => textOf(this.#frame, { start: edge.end, end: children[i]?.start ?? end }));
  }

  /** The type of a variable is compared with its partner's. */
  #variable(node: NodeOf<'variable'>): Term {
    const { local, initialiser } = node;
    const end = initialiser?.start ?? node.end;
    const declared = local && local.role !== 'field';
    const variable = declared
      ? { ...this.#term('local', '', node), source: null, slot: slotOf(this.#frame, local) }
      : runOf(this.#frame, { start: node.start, end });
    return initialiser ? made('assignment', '=', variable, this.read(initialiser)) : variable;
  }

  #creation(node: NodeOf<'new' | 'constructorCall' | 'constant'>, key: string): Term {
    const term = this.#term(node.kind === 'new' ? 'new' : 'constructorCall', key, node, node.arguments);
    const outer = 'outer' in node && node.outer ? this.read(node.outer) : NONE;
    const body = 'body' in node && node.body ? this.#bodyOf(node.body.statement) : null;
    return { ...term, parts: [outer, ...term.parts], body };
  }

  #named(node: Named): Term {
    const frame = this.#frame;
    const { token, name } = node;
    const local = bodyOf(frame.element).localAt[token];
    if (local && local.role !== 'field') return { ...this.#term('local', '', node), slot: slotOf(frame, local) };
    const meaning = !local && needsBinding(frame, token) ? meaningAt(frame, token) : null;
    const key = meaning?.key ?? name;
    const receiver = this.#receiver(node, meaning);
    if (node.kind === 'name' || node.kind === 'access') {
      if (receiver === NONE) return this.#term(isLiteral(key) ? 'literal' : 'name', key, node);
      return { ...this.#term('access', key, node), parts: [receiver] };
    }
    if (node.kind === 'methodReference') {
      const typed = key + textOf(frame, { start: (node.receiver ?? node.type)!.end + 1, end: token });
      return {
        ...this.#term(node.kind, meaning?.reordered ? unequalled(frame, typed) : typed, node),
        parts: [receiver],
      };
    }
    const typed = key + node.typeArguments.map((range) => ` <${textOf(frame, range)}>`).join('');
    const call = this.#term(node.kind, typed, node, node.arguments);
    const whole = { ...call, parts: [receiver, ...call.parts] };
    return meaning?.reordered ? followParameters(whole) : whole;
  }

  #receiver(node: Named, meaning: Meaning | null): Term {
    const frame = this.#frame;
    if (node.kind === 'methodReference') return node.receiver ? this.read(node.receiver) : runOf(frame, node.type!);
    if (meaning?.onReceiver) return frame.receiver!;
    if (node.kind === 'name' || !node.receiver) return NONE;
    const { receiver } = node;
    if (receiver.kind === 'this' && !receiver.qualifier && !needsThis(frame, node)) return NONE;
    return meaning?.absolute && isPath(frame, receiver) ? NONE : this.read(receiver);
  }
}

/** Whether it is made of packages and classes alone. */
function isPath(frame: Frame, node: Expression): boolean {
  if (node.kind === 'access') return isQualifier(frame, node.token) && isPath(frame, node.receiver);
  return node.kind === 'name' && isQualifier(frame, node.token);
}

/** Where a pattern variable is in scope depends on the flow of control. And `this.X` is never a constant, as `X` may be. */
function needsThis({ program, element }: Frame, { kind, name, token }: Named): boolean {
  if (kind === 'call') return false;
  if (bodyOf(element).locals.some((local) => local.role === 'pattern' && local.name === name)) return true;
  const chooses = program.remember(element, 'chooses', () =>
    element.tokens.some((each) => /^(\?|[=!]=|switch)$/.test(each)),
  );
  const binding = chooses ? bind(program, element, token) : null;
  const field = binding?.kind === 'members' ? binding.members[0] : null;
  const constant = !!field?.variable && is(field, 'final') && mayBeConstant(field, field.variable);
  return constant && noticesConstants(program, element, [token]);
}
