import { expect, test } from 'vitest';
import { found, foundInBody } from './found.ts';

const WHOLE = 'void f(Order order) { send(order.customer().address(), order.id()); }';
const NAMED = 'void f(Order order) { Address to = order.customer().address(); send(to, order.id()); }';

test('a variable extracted, and inlined', () => {
  expect(found(WHOLE, NAMED)).toEqual(['Extract Variable >to']);
  expect(found(NAMED, WHOLE)).toEqual(['Inline Variable to>']);
});

test('a result given a name', () => {
  expect(found('int f() { return a() + b(); }', 'int f() { int sum = a() + b(); return sum; }')).toEqual([
    'Extract Variable >sum',
  ]);
});

test('a constant extracted, and inlined', () => {
  const [plain, named] = ['void f() { sleep(500); }', 'static final int PAUSE = 500; void f() { sleep(PAUSE); }'];
  expect(found(plain, named)).toEqual(['Extract Attribute >PAUSE']);
  expect(found(named, plain)).toEqual(['Inline Attribute PAUSE>']);
});

test('a variable with a new value is not extracted', () => {
  expect(found(WHOLE, 'void f(Order order) { Address to = depot(); send(to, order.id()); }')).toEqual([]);
});

test('a chain of variables', () => {
  const [chain, whole] = [
    'var all = xs.stream(); var kept = all.filter(p); return kept.toList();',
    'return xs.stream().filter(p).toList();',
  ];
  expect(foundInBody(chain, whole)).toEqual(['Inline Variable', 'Inline Variable']);
  expect(foundInBody(whole, chain)).toEqual(['Extract Variable', 'Extract Variable']);
});

test.each([
  ['run(() -> { a(); b(); });', 'Runnable both = () -> { a(); b(); }; run(both);'],
  ['xs.map(x -> g(x.a().b()));', 'xs.map(x -> { var b = x.a().b(); return g(b); });'],
])('a lambda, or a value inside one: %s', (before, after) => {
  expect(foundInBody(before, after)).toEqual(['Extract Variable']);
});

test('a variable that gave way to other code was not inlined', () => {
  const before = 'Type type = scope.find(name.symbol()); return wrap(type);';
  expect(foundInBody(before, 'return wrap(new Lazy(name.symbol(), scope));')).toEqual([]);
});

test('a variable that is given other values afterwards', () => {
  const direct = 'view.show(theme.iconFor(file));';
  const named = 'Icon icon = theme.iconFor(file); if (busy) icon = Badges.spinning(); view.show(icon);';
  expect(foundInBody(direct, named)).toEqual(['Extract Variable']);
  expect(foundInBody(named, direct)).toEqual(['Inline Variable']);
});

test('a new value that merely resembles the old code is not extracted', () => {
  const after = 'long total = failures.sum(window); report(total, level);';
  expect(foundInBody('report(failures.next(window), level);', after)).toEqual([]);
});
