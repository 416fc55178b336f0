import { expect, test } from 'vitest';
import { found } from './found.ts';

const TOTAL = '(List<Item> items) { int sum = 0; for (Item item : items) sum += item.price(); return sum; }';
const CART = `int limit; int total${TOTAL} void clear() { lines.clear(); log("cleared"); }`;

test('a renamed method', () => {
  expect(found(`int total${TOTAL}`, `int price${TOTAL}`)).toEqual(['Rename Method total>price']);
});

test('an abstract method follows its callers', () => {
  const version = (name: string) => ({
    'Sink.java': `interface Sink { void close(); void ${name}(); }`,
    'A.java': `class A { void stop(Sink sink) { sink.${name}(); } }`,
  });
  expect(found(version('drain'), version('flush'))).toEqual(['Rename Method drain>flush']);
});

test('a method that gives way to a different one is not renamed', () => {
  expect(found(`int total${TOTAL}`, 'int count(List<Item> items) { return items.size(); }')).toEqual([]);
});

test('an attribute is renamed where its uses follow', () => {
  const version = (name: string) => `int ${name}; void add(int n) { ${name} += n; }`;
  expect(found(version('size'), version('count'))).toEqual(['Rename Attribute size>count']);
  expect(found('int size;', 'int retries;')).toEqual([]);
});

test('renamed methods whose new bodies are equal keep their order', () => {
  const method = (name: string, high: boolean) =>
    `static Order ${name}(Order c) { if (c == null) c = NATURAL; return new NullOrder(c, ${high}); }`;
  const before = method('nullFirst', false) + method('nullLast', true);
  expect(found(before, method('nullLow', true) + method('nullHigh', true)).sort()).toEqual([
    'Rename Method nullFirst>nullLow',
    'Rename Method nullLast>nullHigh',
  ]);
});

test('a property is renamed along with its accessors', () => {
  const version = (name: string, getter: string) => `int id; String ${name}; String ${getter}() { return ${name}; }`;
  expect(found(version('surname', 'getSurname'), version('family', 'getFamily')).sort()).toEqual([
    'Rename Attribute surname>family',
    'Rename Method getSurname>getFamily',
  ]);
  const data = (fields: string) => ({ 'A.java': `@Data class A { int id; ${fields} }` });
  expect(found(data('String surname;'), data('String family;'))).toEqual(['Rename Attribute surname>family']);
  expect(found(data('String surname;'), data('String first; String last;'))).toEqual([]);
});

test('a class renamed, moved, or both, takes its members and constructor along', () => {
  const version = (pack: string, name: string) => ({
    [`${pack}/${name}.java`]: `package ${pack}; class ${name} { ${name}() {} ${CART} static class Line {} }`,
  });
  expect(found(version('a', 'Cart'), version('a', 'Basket'))).toEqual(['Rename Class Cart>Basket']);
  expect(found(version('a', 'Cart'), version('b', 'Cart'))).toEqual(['Move Class Cart>Cart']);
  expect(found(version('a', 'Cart'), version('b', 'Basket'))).toEqual(['Move And Rename Class Cart>Basket']);
  expect(
    found(version('a', 'Cart'), { 'a/Clock.java': 'package a; class Clock { long now() { return 0; } }' }),
  ).toEqual([]);
});

test('a nested class moved to the top', () => {
  const after = { 'A.java': 'class A {}', 'Cart.java': `class Cart { ${CART} }` };
  expect(found(`class Cart { ${CART} }`, after)).toEqual(['Move Class Cart>Cart']);
});

test('members moved to another class', () => {
  const before = { 'A.java': `class A { int limit; int total${TOTAL} }`, 'B.java': 'class B {}' };
  const after = (name: string) => ({ 'A.java': 'class A {}', 'B.java': `class B { int limit; int ${name}${TOTAL} }` });
  expect(found(before, after('total'))).toEqual(['Move Attribute limit>limit', 'Move Method total>total']);
  expect(found(before, after('totalPrice'))).toContain('Move And Rename Method total>totalPrice');
});

test('a common field does not move between strangers', () => {
  const before = { 'A.java': 'class A { String name; }', 'B.java': 'class B {}' };
  expect(found(before, { 'A.java': 'class A {}', 'B.java': 'class B { String name; }' })).toEqual([]);
});

test('pulled up from two classes, and pushed down to them', () => {
  const version = (base: string, each: string) => ({
    'Base.java': `abstract class Base { ${base} }`,
    'A.java': `class A extends Base { ${each} }`,
    'B.java': `class B extends Base { ${each} }`,
  });
  const members = `int limit; int total${TOTAL}`;
  const twice = (verb: string) =>
    ['Attribute limit>limit', 'Method total>total'].flatMap((rest) => Array(2).fill(`${verb} ${rest}`));
  expect(found(version('', members), version(members, ''))).toEqual(twice('Pull Up'));
  expect(found(version(members, ''), version('', members))).toEqual(twice('Push Down'));
  const hollow = version('abstract int total(List<Item> items);', `int total${TOTAL}`);
  expect(found(version(`int total${TOTAL}`, ''), hollow)).toContain('Push Down Method total>total');
});

test('a method renamed along with all its variables', () => {
  const renamed = '(List<Item> all) { int n = 0; for (Item each : all) n += each.price(); return n; }';
  expect(found(`int total${TOTAL}`, `int cost${renamed}`)).toContain('Rename Method total>cost');
});

test('a name that passes from one method to another', () => {
  const version = (first: string, second: string) =>
    `Object ${first}() { return new File(base); } Object ${second}() { return System.getProperty("dir"); }`;
  expect(found(version('dir', 'dirName'), version('dirFile', 'dir'))).toEqual([
    'Rename Method dir>dirFile',
    'Rename Method dirName>dir',
  ]);
});

test('an unused constant is known by a telling value', () => {
  expect(found('String KEY = "user.home";', 'String HOME = "user.home";')).toEqual(['Rename Attribute KEY>HOME']);
  expect(found('int size = 0;', 'int retries = 0;')).toEqual([]);
});

test("a method moved to its parameter's class", () => {
  const before = { 'A.java': 'class A { int area(P p) { return p.w * p.h; } }', 'P.java': 'class P { }' };
  const after = { 'A.java': 'class A { }', 'P.java': 'class P { int area() { return w * h; } }' };
  expect(found(before, after)).toEqual(['Move Method area>area', 'Remove Parameter p>']);
});

test('an accessor follows its renamed field', () => {
  const version = (type: string, name: string, getter: string) =>
    `${type} ${name}; void f() { use(${name}); keep(${name}); } ${type} ${getter}() { return ${name}; }`;
  expect(found(version('String', 'data', 'getData'), version('Env', 'settings', 'environment'))).toContain(
    'Rename Method getData>environment',
  );
});

test('a method pulled up under another name', () => {
  const version = (inA: string, inB: string) => ({
    'A.java': `class A extends B { ${inA} }`,
    'B.java': `class B { ${inB} }`,
  });
  const body = '() { Cursor rows = db.query(table, COUNT); rows.first(); return rows.getLong(0); }';
  expect(found(version(`long countUsers${body}`, ''), version('', `long countRows${body}`))).toEqual([
    'Pull Up Method countUsers>countRows',
  ]);
});

test.each([
  ['total(items)', 'Pull Up Method total>total'],
  ['till.total(items)', 'Move Method total>total'],
])(
  'a method that is called as %s went to an ancestor, or not, when the class between did not change',
  (call, expected) => {
    const version = (value: string, own: string, other: string) => ({
      'Cart.java': `class Cart extends Basket { int due() { return ${value}; } ${own} }`,
      'Till.java': `class Till { ${other} }`,
    });
    expect(found(version('total(items)', `int total${TOTAL}`, ''), version(call, '', `int total${TOTAL}`))).toEqual([
      expected,
    ]);
  },
);

test('a method of a superclass that a class gave up has moved, and was not pushed down', () => {
  const before = { 'Base.java': `class Base { int total${TOTAL} }`, 'Cart.java': 'class Cart extends Base { }' };
  const after = { 'Base.java': 'class Base { }', 'Cart.java': `class Cart { int total${TOTAL} }` };
  expect(found(before, after)).toEqual(['Move Method total>total']);
});

test('a class that is renamed to free its name for another', () => {
  const after = {
    'shop/WebCart.java': `package shop; class WebCart { ${CART} }`,
    'core/Cart.java': 'package core; class Cart { int limit; long id; Owner owner; void save() { store.put(id); } }',
  };
  expect(found({ 'shop/Cart.java': `package shop; class Cart { ${CART} }` }, after)).toEqual([
    'Rename Class Cart>WebCart',
  ]);
});
