import type { Local } from '../locals.ts';
import { openingAngle } from '../names.ts';
import type { Rule } from '../parser.ts';
import type { Statement } from '../statements.ts';
import { isName, type Range, spell } from '../tokens.ts';
import { createNode, type Expression, type Fields, type NodeKind, type NodeOf, type Pattern } from './nodes.ts';

/** The member whose tree is being made. */
export interface Builder {
  tokens: readonly string[];
  localAt: readonly (Local | undefined)[];
  depth: number;
  /** The bodies that stand inside an expression. */
  block(body: Statement): NodeOf<'block'>;
  anonymous(body: Statement): NodeOf<'class'>;
  cases(body: Statement): NodeOf<'case'>[] | null;
}

/** Far above real code, where the deepest trees are joined strings and chains of `else if`. It bounds all recursion. */
export const DEEPEST_NODE = 600;

export function field(rule: Rule, name: string): Rule | undefined {
  return rule.children.find((child) => child.field === name);
}

export function ofType(rule: Rule, type: string): Rule | undefined {
  return rule.children.find((child) => child.type === type);
}

/** Makes nodes from the rules of one statement. */
export class ExpressionReader {
  readonly #builder: Builder;
  readonly #statement: Statement;
  readonly #places: readonly number[];

  constructor(builder: Builder, statement: Statement, places: readonly number[]) {
    this.#builder = builder;
    this.#statement = statement;
    this.#places = places;
  }

  range(first: Rule, last = first): Range {
    return { start: this.#places[first.start]!, end: this.#places[last.end - 1]! + 1 };
  }

  expression(rule: Rule): Expression {
    const tooDeep = ++this.#builder.depth > DEEPEST_NODE;
    const node = (tooDeep ? null : this.#convert(rule)) ?? this.#node('unparsed', rule, {});
    this.#builder.depth--;
    return node;
  }

  optional(rule: Rule | undefined): Expression | null {
    return rule ? this.expression(rule) : null;
  }

  all(rules: readonly Rule[] = []): Expression[] {
    return rules.map((rule) => this.expression(rule));
  }

  variable(name: Rule, type: Range | null, value?: Rule): NodeOf<'variable'> {
    const token = this.#places[name.start]!;
    const { tokens, localAt } = this.#builder;
    const fields = {
      name: tokens[token]!,
      token,
      type,
      local: localAt[token] ?? null,
      initialiser: this.optional(value),
    };
    return createNode('variable', this.range(name, value), this.#statement, fields);
  }

  /** The variable of a parameter, a resource or an enhanced for. */
  parameter(rule: Rule, value?: Rule): NodeOf<'variable'> {
    if (rule.children.length === 0) return this.variable(rule, null);
    const name = field(ofType(rule, 'variable_declarator') ?? rule, 'name')!;
    return this.variable(name, this.range(field(rule, 'type')!), value);
  }

  declarators(rule: Rule): NodeOf<'variable'>[] {
    const type = this.range(field(rule, 'type')!);
    return rule.children
      .filter((child) => child.field === 'declarator')
      .map((each) => this.variable(field(each, 'name')!, type, field(each, 'value')));
  }

  pattern(rule: Rule): Pattern {
    const { type, children } = rule;
    const last = children.at(-1)!;
    if (type === 'record_pattern') {
      const components = last.children.map((component) => this.pattern(component));
      return this.#node('recordPattern', rule, { type: this.range(children[0]!), components });
    }
    if (type === 'pattern') return this.pattern(last);
    if (children.length < 2) return this.#node('typePattern', rule, { type: null, variable: null });
    return this.#typePattern(children.at(-2)!, last);
  }

  anonymous(rule: Rule | undefined): NodeOf<'class'> | null {
    const body = rule && this.#nested(rule);
    return body ? this.#builder.anonymous(body) : null;
  }

  #node<Kind extends NodeKind>(kind: Kind, rule: Rule, fields: Fields[Kind]): NodeOf<Kind> {
    return createNode(kind, this.range(rule), this.#statement, fields);
  }

  /** The statement that holds what is between the rule's braces. */
  #nested(rule: Rule): Statement | undefined {
    const start = this.#places[rule.start]! + 1;
    return this.#statement.children.find((child) => child.start === start);
  }

  #typePattern(written: Rule, name: Rule): Pattern {
    const type = this.range(written);
    const fields = { type, variable: this.variable(name, type) };
    return createNode('typePattern', this.range(written, name), this.#statement, fields);
  }

  #convert(rule: Rule): Expression | null {
    const { tokens } = this.#builder;
    const { type, children } = rule;
    const first = children[0]!;
    const last = children[children.length - 1]!;
    switch (type) {
      case 'identifier':
      case 'type_identifier':
      case 'this':
        return this.#select(rule, undefined);
      case 'field_access':
      case 'scoped_type_identifier':
        return this.#select(rule, first);
      case 'method_invocation':
        return this.#call(rule);
      case 'object_creation_expression':
        return this.#creation(rule);
      case 'array_creation_expression':
        return this.#arrayCreation(rule);
      case 'array_initializer':
        return this.#node('array', rule, { elements: this.all(children) });
      case 'array_access':
        return this.#node('index', rule, { array: this.expression(first), index: this.expression(last) });
      case 'parenthesized_expression':
        return this.#node('parentheses', rule, { inner: this.expression(first) });
      case 'unary_expression':
      case 'update_expression': {
        const postfix = first.start === rule.start;
        const operator = tokens[this.#places[postfix ? rule.end - 1 : rule.start]!]!;
        return this.#node('unary', rule, { operator, postfix, operand: this.expression(first) });
      }
      case 'binary_expression':
      case 'assignment_expression': {
        const left = this.expression(first);
        const right = this.expression(last);
        const operator = spell(tokens, { start: left.end, end: right.start });
        if (type === 'binary_expression') return this.#node('binary', rule, { left, operator, right });
        return this.#node('assignment', rule, { target: left, operator, value: right });
      }
      case 'ternary_expression': {
        const {
          0: condition,
          1: consequent,
          2: alternative,
        } = this.all(children) as [Expression, Expression, Expression];
        return this.#node('conditional', rule, { condition, consequent, alternative });
      }
      case 'cast_expression':
        return this.#node('cast', rule, { type: this.range(first, children.at(-2)), operand: this.expression(last) });
      case 'instanceof_expression':
        return this.#instanceof(rule);
      case 'lambda_expression':
        return this.#lambda(rule, first, last);
      case 'method_reference': {
        const token = this.#places[rule.end - 1]!;
        const isType = first.type === 'array_type' || tokens[this.range(first).end - 1] === '>';
        const receiver = isType ? null : this.expression(first);
        const fields = { name: tokens[token]!, token, receiver, type: isType ? this.range(first) : null };
        return this.#node('methodReference', rule, fields);
      }
      case 'class_literal':
        return this.#node('classLiteral', rule, { type: this.range(first) });
      case 'switch_expression': {
        const body = this.#nested(last);
        const cases = body && this.#builder.cases(body);
        return cases
          ? this.#node('switchExpression', rule, { selector: this.expression(first.children[0]!), cases })
          : null;
      }
      default:
        if (!type.endsWith('_literal') && type !== 'true' && type !== 'false') return null;
        return this.#node('literal', rule, { text: tokens[this.#places[rule.start]!]! });
    }
  }

  /** A name, `this` or `super`, alone or after a dot. The token decides, since the parser may have seen a stand-in. */
  #select(rule: Rule, before: Rule | undefined): Expression | null {
    const token = this.#places[rule.end - 1]!;
    const name = this.#builder.tokens[token]!;
    if (name === 'this' || name === 'super')
      return this.#node(name, rule, { qualifier: before ? this.range(before) : null });
    if (!isName(name)) return null;
    if (!before) return this.#node('name', rule, { name, token });
    return this.#node('access', rule, { name, token, receiver: this.expression(before) });
  }

  #call(rule: Rule): Expression {
    const token = this.#places[field(rule, 'name')!.start]!;
    const name = this.#builder.tokens[token]!;
    const receiver = this.optional(field(rule, 'object'));
    const given = this.all(rule.children.at(-1)!.children);
    if (name === 'this' || name === 'super') {
      return this.#node('constructorCall', rule, { name, token, outer: receiver, arguments: given });
    }
    const typeArguments = ofType(rule, 'type_arguments')?.children.map((each) => this.range(each)) ?? [];
    return this.#node('call', rule, { name, token, receiver, typeArguments, arguments: given });
  }

  #creation(rule: Rule): Expression | null {
    const { tokens } = this.#builder;
    const first = rule.children[0]!;
    const outer = first.start === rule.start ? this.expression(first) : null;
    const type = this.range(field(rule, 'type')!);
    const token = (tokens[type.end - 1] === '>' ? openingAngle(tokens, type.end - 1) : type.end) - 1;
    return this.#node('new', rule, {
      name: tokens[token]!,
      token,
      outer,
      keyword: outer ? outer.end + 1 : this.#places[rule.start]!,
      type,
      arguments: this.all(field(rule, 'arguments')!.children),
      body: this.anonymous(ofType(rule, 'class_body')),
    });
  }

  #arrayCreation(rule: Rule): Expression {
    const sizes = rule.children.filter(({ type }) => type === 'dimensions_expr').map((size) => size.children.at(-1)!);
    const unsized = ofType(rule, 'dimensions');
    const value = field(rule, 'value');
    const brackets = unsized ? spell(this.#builder.tokens, this.range(unsized)).split('[]').length - 1 : 0;
    return this.#node('newArray', rule, {
      type: this.range(field(rule, 'type')!),
      dimensions: sizes.length + brackets,
      sizes: this.all(sizes),
      initialiser: value ? this.#node('array', value, { elements: this.all(value.children) }) : null,
    });
  }

  #instanceof(rule: Rule): Expression {
    const operand = this.expression(rule.children[0]!);
    const record = field(rule, 'pattern');
    const name = field(rule, 'name');
    const written = record ? record.children[0]! : field(rule, 'right')!;
    const pattern = record ? this.pattern(record) : name ? this.#typePattern(written, name) : null;
    return this.#node('instanceof', rule, { operand, type: this.range(written), pattern });
  }

  #lambda(rule: Rule, list: Rule, body: Rule): Expression | null {
    const declared = list.type === 'identifier' ? [list] : list.children;
    const nested = body.type === 'block' ? this.#nested(body) : null;
    if (nested === undefined || declared.some(({ type }) => type === 'receiver_parameter')) return null;
    const parameters = declared.map((each) => this.parameter(each));
    return this.#node('lambda', rule, {
      parameters,
      body: nested ? this.#builder.block(nested) : this.expression(body),
    });
  }
}
