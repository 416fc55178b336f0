import type { Body } from '../body.ts';
import type { Header } from '../header.ts';
import type { Local } from '../locals.ts';
import type { Rule } from '../parser.ts';
import type { Statement } from '../statements.ts';
import { type Range, words } from '../tokens.ts';
import { type Builder, DEEPEST_NODE, ExpressionReader, field, ofType } from './expressions.ts';
import { createNode, type Member, type NodeOf, type StatementNode } from './nodes.ts';
import { shapeOf } from './shapes.ts';

const CLAUSES = words('else catch finally');
const HAS_CODE = words('method constructor initialiser');

/** Joins the statements of one member, which are parsed one by one, into its tree. */
export class TreeBuilder implements Builder {
  readonly tokens: readonly string[];
  readonly localAt: readonly (Local | undefined)[];
  depth = 0;

  constructor(tokens: readonly string[], { localAt }: Body) {
    this.tokens = tokens;
    this.localAt = localAt;
  }

  member(statement: Statement): Member {
    const { header, children, own } = statement;
    if (!header)
      return createNode(own.length === 1 && statement.text === ';' ? 'empty' : 'unparsed', statement, statement, {});
    if (HAS_CODE.has(header.form)) return this.#method(statement, header);
    if (header.form !== 'field' && header.form !== 'constant') {
      const members = children[0]?.children.map((each) => this.member(each)) ?? [];
      return createNode('class', statement, statement, { header, members });
    }
    const parsed = this.#parse(statement);
    if (parsed?.rule.type === 'local_variable_declaration') {
      return createNode('declaration', statement, statement, { variables: parsed.read.declarators(parsed.rule) });
    }
    const constant = header.form === 'constant' && parsed?.rule.children.at(-1)?.children[0];
    if (!constant) return unparsed(statement);
    return createNode('constant', statement, statement, {
      name: header.name,
      token: header.token,
      arguments: parsed.read.all(field(constant, 'arguments')?.children),
      body: parsed.read.anonymous(field(constant, 'body')),
    });
  }

  block(body: Statement): NodeOf<'block'> {
    return createNode('block', withBrace(body), body, { statements: this.#list(body.children) });
  }

  anonymous(body: Statement): NodeOf<'class'> {
    const members = body.children.map((each) => this.member(each));
    return createNode('class', withBrace(body), body, { header: null, members });
  }

  cases(body: Statement): NodeOf<'case'>[] | null {
    const cases: NodeOf<'case'>[] = [];
    for (const statement of branchOf(body)) {
      // The semicolon of `case 1 -> switch (x) { … };`.
      if (statement.text === ';' && cases.at(-1)?.arrow) continue;
      const made = statement.kind === 'case' && this.#case(statement);
      if (!made) return null;
      cases.push(made);
    }
    return cases;
  }

  #parse(statement: Statement): { rule: Rule; read: ExpressionReader } | null {
    const shape = shapeOf(this.tokens, statement);
    return shape && { rule: shape.rule, read: new ExpressionReader(this, statement, shape.places) };
  }

  #method(statement: Statement, header: Header): Member {
    const parameters = header.variables.map(({ name, token, type }) => {
      const fields = { name, token, type, local: this.localAt[token] ?? null, initialiser: null };
      return createNode('variable', { start: token, end: token + 1 }, statement, fields);
    });
    return createNode('method', statement, statement, { header, parameters, body: this.#braced(statement) });
  }

  #list(statements: readonly Statement[]): StatementNode[] {
    const nodes: StatementNode[] = [];
    for (let at = 0; at < statements.length; ) {
      const statement = statements[at++]!;
      const clauses: Statement[] = [];
      while (CLAUSES.has(statements[at]?.kind ?? '')) clauses.push(statements[at++]!);
      const range = { start: statement.start, end: (clauses.at(-1) ?? statement).end };
      const node = ++this.depth > DEEPEST_NODE ? null : this.#statement(statement, clauses, range);
      this.depth--;
      nodes.push(node ?? createNode('unparsed', range, statement, {}));
    }
    return nodes;
  }

  #braced(statement: Statement): NodeOf<'block'> | null {
    const { 0: open, 1: close } = statement.braces;
    if (open === undefined || close === undefined) return null;
    return createNode('block', { start: open, end: close + 1 }, statement, {
      statements: this.#list(branchOf(statement)),
    });
  }

  #branch(statement: Statement): StatementNode | null {
    const node = statement.braces.length > 0 ? this.#braced(statement) : this.#list(branchOf(statement))[0];
    return node && node.kind !== 'declaration' ? node : null;
  }

  #statement(statement: Statement, clauses: Statement[], range: Range): StatementNode | null {
    const { kind } = statement;
    if (kind === 'block') return this.#braced(statement);
    if (kind === 'member') return statement.header && (this.member(statement) as StatementNode);
    const parsed = kind === 'case' ? null : this.#parse(statement);
    if (!parsed) return null;
    const { rule, read } = parsed;
    if (kind === 'simple') return this.#simple(statement, rule, read);
    if (kind === 'try') return this.#try(statement, clauses, range, rule, read);
    const clause = ofType(rule, 'parenthesized_expression');
    const condition = read.optional(clause?.children[0])!;
    if (kind === 'switch') {
      const cases = statement.braces.length > 0 && this.cases(statement);
      // After an arrow, only an expression can start with `switch`.
      const { parent } = statement;
      const isValue = parent?.kind === 'case' && parent.braces.length === 0 && this.tokens[range.start - 1] === '->';
      if (!cases) return null;
      if (!isValue) return createNode('switch', range, statement, { selector: condition, cases });
      const expression = createNode('switchExpression', range, statement, { selector: condition, cases });
      return createNode('expressionStatement', range, statement, { expression });
    }
    const body = this.#branch(statement);
    if (!body) return null;
    switch (kind) {
      case 'if': {
        const alternative = clauses[0] ? this.#branch(clauses[0]) : null;
        if (clauses[0] && !alternative) return null;
        return createNode('if', range, statement, { condition, consequent: body, alternative });
      }
      case 'while':
        return createNode('while', range, statement, { condition, body });
      case 'do':
        return createNode('do', range, statement, { body, condition });
      case 'synchronized':
        return body.kind === 'block' ? createNode('synchronized', range, statement, { lock: condition, body }) : null;
      case 'label':
        return createNode('labelled', range, statement, { label: this.tokens[range.start]!, body });
      default:
        return loop(statement, rule, read, body);
    }
  }

  #simple(statement: Statement, rule: Rule, read: ExpressionReader): StatementNode | null {
    const { 0: first, 1: second } = rule.children;
    const { start } = statement;
    switch (rule.type) {
      case 'expression_statement':
        return createNode('expressionStatement', statement, statement, { expression: read.expression(first!) });
      case 'local_variable_declaration':
        return createNode('declaration', statement, statement, { variables: read.declarators(rule) });
      case 'return_statement':
        if (this.tokens[start] === 'return')
          return createNode('return', statement, statement, { value: read.optional(first) });
        return first ? createNode('yield', statement, statement, { value: read.expression(first) }) : null;
      case 'throw_statement':
        return createNode('throw', statement, statement, { value: read.expression(first!) });
      case 'break_statement':
      case 'continue_statement': {
        const label = first ? this.tokens[start + 1]! : null;
        return createNode(rule.type === 'break_statement' ? 'break' : 'continue', statement, statement, { label });
      }
      case 'assert_statement':
        return createNode('assert', statement, statement, {
          condition: read.expression(first!),
          message: read.optional(second),
        });
      default:
        return rule.type === 'empty' ? createNode('empty', statement, statement, {}) : null;
    }
  }

  #try(
    statement: Statement,
    clauses: Statement[],
    range: Range,
    rule: Rule,
    read: ExpressionReader,
  ): StatementNode | null {
    const resources = (field(rule, 'resources')?.children ?? []).map((each) => {
      const value = field(each, 'value');
      return value ? read.parameter(each, value) : read.expression(each.children[0]!);
    });
    const body = this.#braced(statement);
    const last = clauses.at(-1)?.kind === 'finally' ? clauses.pop() : undefined;
    const catches = clauses.flatMap((clause) => (clause.kind === 'catch' && this.#catch(clause)) || []);
    const finaliser = last ? this.#braced(last) : null;
    const whole = catches.length === clauses.length && (last ? finaliser : resources.length + catches.length > 0);
    return body && whole ? createNode('try', range, statement, { resources, body, catches, finaliser }) : null;
  }

  #catch(statement: Statement): NodeOf<'catch'> | null {
    const parsed = this.#parse(statement);
    const body = this.#braced(statement);
    if (!parsed || !body) return null;
    const parameter = ofType(parsed.rule, 'catch_clause')!.children[0]!;
    const caught = ofType(parameter, 'catch_type')!;
    const types = caught.children.map((each) => parsed.read.range(each));
    const variable = parsed.read.variable(field(parameter, 'name')!, parsed.read.range(caught));
    return createNode('catch', statement, statement, { types, variable, body });
  }

  #case(statement: Statement): NodeOf<'case'> | null {
    const parsed = this.#parse(statement);
    if (!parsed) return null;
    const { rule, read } = parsed;
    const label = field(rule, 'body')!.children[0]!.children[0]!;
    const written = label.children.filter(
      (each) => each.type !== 'guard' && this.tokens[read.range(each).start] !== 'default',
    );
    const block = this.#braced(statement);
    return createNode('case', statement, statement, {
      labels: written.map((each) => (each.type === 'pattern' ? read.pattern(each) : read.expression(each))),
      isDefault: this.tokens[statement.own.at(-2)!] === 'default',
      guard: read.optional(ofType(label, 'guard')?.children[0]),
      arrow: this.tokens[statement.own.at(-1)!] === '->',
      body: block ? [block] : this.#list(branchOf(statement)),
    });
  }
}

function loop(statement: Statement, rule: Rule, read: ExpressionReader, body: StatementNode): StatementNode {
  if (rule.type === 'enhanced_for_statement') {
    const iterable = read.expression(field(rule, 'value')!);
    return createNode('forEach', statement, statement, { variable: read.parameter(rule), iterable, body });
  }
  const parts = (name: string): Rule[] => rule.children.filter((child) => child.field === name);
  const declaration = ofType(rule, 'local_variable_declaration');
  return createNode('for', statement, statement, {
    initialisers: declaration ? read.declarators(declaration) : read.all(parts('init')),
    condition: read.optional(field(rule, 'condition')),
    updates: read.all(parts('update')),
    body,
  });
}

/** A statement's children, but for the bodies inside its own expressions. */
function branchOf({ children }: Statement): Statement[] {
  return children.filter(({ kind }) => kind !== 'lambda' && kind !== 'class' && kind !== 'cases');
}

/** A body inside an expression starts after its opening brace. */
function withBrace({ start, end }: Statement): Range {
  return { start: start - 1, end };
}

export function unparsed(statement: Statement): NodeOf<'unparsed'> {
  return createNode('unparsed', statement, statement, {});
}
