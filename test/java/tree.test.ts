import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { bodyOf } from '../../src/java/body.ts';
import { loadParser } from '../../src/java/parser.ts';
import { readSourceFile } from '../../src/java/source-file.ts';
import { descendants, enclosing, expressionAt, initialiserOf, nodeAt, nodeOf, treeOf } from '../../src/java/tree.ts';

beforeAll(loadParser);

function members(text) {
  return readSourceFile('A.java', Buffer.from(text)).elements.slice(1);
}

function method(body) {
  return members(`class A { void f() { ${body} } }`)[0];
}

/** A node as `kind(children)`, with its name or operator after the kind; names and literals stand alone. */
function show(node) {
  if (node.kind === 'name' || node.kind === 'literal') return node.name ?? node.text;
  const label = node.operator ?? [node.kind, node.name ?? []].flat().join(':');
  return node.children.length > 0 ? `${label}(${node.children.map(show).join(' ')})` : label;
}

test.each([
  ['a + b * c - d', '-(+(a *(b c)) d)'],
  ['a = b += c >>> 1', '=(a +=(b >>>(c 1)))'],
  ['a >>= b < c >> 1', '>>=(a <(b >>(c 1)))'],
  ['(a) - b * c', '-(parentheses(a) *(b c))'],
  ['(a.b) + c', '+(parentheses(access:b(a)) c)'],
  ['(int) -b * c', '*(cast(-(b)) c)'],
  ['!a && b++ < -c || d', '||(&&(!(a) <(++(b) -(c))) d)'],
  ['a ? b : c ? d : e', 'conditional(a b conditional(c d e))'],
  ['a.<T>b(c < d, e > f).g[0]', 'index(access:g(call:b(a <(c d) >(e f))) 0)'],
  ['A.super.m(A.this, super.x, int[].class)', 'call:m(super this access:x(super) classLiteral)'],
  [
    'f(a.b::c, int[]::new, super::d)',
    'call:f(methodReference:c(access:b(a)) methodReference:new methodReference:d(super))',
  ],
  [
    'x -> (int y, var _) -> { g(); }',
    'lambda(variable:x lambda(variable:y variable:_ block(expressionStatement(call:g))))',
  ],
  ['o.new B<>(1) { int n; }', 'new:B(o 1 class(declaration(variable:n)))'],
  ['new int[][] { { 1 }, a }', 'newArray(array(array(1) a))'],
  [
    'o instanceof P(int x, _) && o instanceof Q q',
    '&&(instanceof(o recordPattern(typePattern(variable:x) typePattern)) instanceof(o typePattern(variable:q)))',
  ],
  [
    'switch (a) { case 1 -> switch (b) { default -> 2; }; default -> { yield (c); } }',
    'switchExpression(a case(1 expressionStatement(switchExpression(b case(expressionStatement(2))))) case(block(yield(parentheses(c)))))',
  ],
  ['enum.record(yield, when)', 'call:record(enum yield when)'],
])('the expression %s', (text, expected) => {
  expect(show(initialiserOf(members(`class A { Object a, b = ${text}; }`)[1]))).toBe(expected);
});

test.each([
  [
    'if (a) if (b) c(); else d(); else { }',
    'if(a if(b expressionStatement(call:c) expressionStatement(call:d)) block)',
  ],
  ['for (int i = 0, j; ; i++) continue;', 'for(variable:i(0) variable:j ++(i) continue)'],
  ['l: for (var x : xs) break l;', 'labelled(forEach(variable:x xs break))'],
  ['do ; while (any(() -> { }));', 'do(empty call:any(lambda(block)))'],
  [
    'try (var a = b; c) { } catch (D | E e) { throw e; } finally { }',
    'try(variable:a(b) c block catch(variable:e block(throw(e))) block)',
  ],
  ['switch (a) { case 1: case 2: b(); default: }', 'switch(a case(1) case(2 expressionStatement(call:b)) case)'],
  [
    'switch (a) { case B b when c -> { } case null, default -> { } }',
    'switch(a case(typePattern(variable:b) c block) case(null block))',
  ],
  ['synchronized (a) { assert b : "c"; return; }', 'synchronized(a block(assert(b "c") return))'],
  ['o.super(1);', 'expressionStatement(constructorCall:super(o 1))'],
  ['record R(int a) { R { } }', 'class(method(block))'],
  ['{ a(b c); else d; e(); }', 'block(unparsed unparsed expressionStatement(call:e))'],
  ['try { }', 'unparsed'],
])('the statement %s', (text, expected) => {
  expect(treeOf(method(text)).body.statements.map(show).join(' ')).toBe(expected);
});

test('an enum constant has arguments and a body', () => {
  expect(show(treeOf(members('enum E { X(1) { void f() { } } }')[0]))).toBe('constant:X(1 class(method(block)))');
});

test('tokens, statements and nodes lead to each other', () => {
  const element = method(
    'if (a) run(() -> { b(c + 1); }); else try { } catch (E e) { } finally { d = switch (e) { default -> 1; }; }',
  );
  const call = nodeAt(element, element.tokens.indexOf('b'));
  expect([call.kind, call.statement.text, enclosing(call, 'call').name]).toEqual(['call', 'b ( c + 1 ) ;', 'run']);
  expect(expressionAt(element, call.arguments[0])).toBe(call.arguments[0]);
  expect(expressionAt(element, { start: call.start, end: call.start + 1 })).toBeNull();
  expect(
    bodyOf(element)
      .statements.map((statement) => `${statement.kind}=${nodeOf(element, statement).kind}`)
      .join(' '),
  ).toBe(
    'member=method if=if simple=expressionStatement lambda=block simple=expressionStatement else=try try=try catch=catch ' +
      'finally=block simple=expressionStatement cases=switchExpression case=case simple=expressionStatement',
  );
});

test('precedence rises towards the leaves where there are no parentheses', () => {
  const element = method('a = b ? c : d || e && f | g ^ h & i == j < k << l + m * -n++;');
  const [statement] = treeOf(element).body.statements;
  const levels = [];
  for (let node = statement.expression; node; node = node.children.at(-1)) levels.push(node.operator ?? node.kind);
  expect(levels.join(' ')).toBe('= conditional || && | ^ & == < << + * - ++ name');
});

test('a chain too deep to walk is cut off as unparsed', () => {
  expect(descendants(treeOf(method(`s = ${'a + '.repeat(20_000)}b;`)), 'unparsed').length).toBeGreaterThan(0);
});

test('damaged code still gives a tree whose children lie in order inside their parent', () => {
  const { tokens } =
    method(`for (var x : xs) if (x instanceof P(int a) && a > 0) { y = new B() { int f() { return (C) d[0]; } }; } else
    try (R r = s) { switch (t) { case 1 -> u(v -> { do w++; while (z); }); default -> throw e; } } catch (E e) { l: break l; }`);
  const place = fc.nat(tokens.length - 1);
  const damage = fc.array(fc.tuple(place, fc.option(place, { freq: 2 })), { maxLength: 3 });
  const holds = (edits) => {
    const damaged = [...tokens];
    for (const [at, from] of edits) damaged[at] = from === null ? '' : tokens[from];
    for (const node of members(`class A { ${damaged.join(' ')} }`).flatMap((each) => descendants(treeOf(each)))) {
      const edges = [node.start, ...node.children.flatMap(({ start, end }) => [start, end]), node.end];
      expect(edges).toEqual(edges.toSorted((a, b) => a - b));
    }
  };
  fc.assert(fc.property(damage, holds), { seed: 1, numRuns: 300 });
});
