import { expect, test } from 'vitest';
import { found } from './found.ts';

test('a variable and a parameter', () => {
  const version = (a: string, b: string) => `int f(int ${a}) { int ${b} = ${a} * 2; return ${b} + 1; }`;
  expect(found(version('a', 'b'), version('width', 'doubled'))).toEqual([
    'Rename Parameter a>width',
    'Rename Variable b>doubled',
  ]);
});

test('a variable that became a parameter, and back', () => {
  const [local, given] = [
    'void f() { int tries = 3; connect(host, tries); }',
    'void f(int tries) { connect(host, tries); }',
  ];
  expect(found(local, given)).toEqual(['Parameterize Variable tries>tries']);
  expect(found(given, local)).toEqual(['Localize Parameter tries>tries']);
});

test('another variable in its stead is no rename', () => {
  const version = (used: string) => `void f(int a, int b) { use(${used}); }`;
  expect(found(version('a'), version('b'))).toEqual([]);
});

test('one of two lambda parameters of the same name', () => {
  const version = (name: string) => `void f() { xs.map(${name} -> ${name}.x()).filter(a -> a.y()); }`;
  expect(found(version('a'), version('item'))).toEqual(['Rename Variable a>item']);
});

test("a record's component", () => {
  const version = (components: string) => ({ 'P.java': `record P(${components}) { }` });
  expect(found(version('int x, String y'), version('int x, String name, int z'))).toEqual(['Rename Attribute y>name']);
});

test("a caught exception's variable", () => {
  const version = (clause: string) => `void f() { try { g(); } catch (${clause}) { stop(); } }`;
  expect(found(version('IOException e'), version('IOException _'))).toEqual(['Rename Variable e>_']);
});

test('a variable of the same type at the same place, but used for something else, is another', () => {
  const before = 'void f() { a(); long start = clock.now(); b(); report(start); }';
  expect(found(before, 'void f() { a(); long limit = clock.now() + wait; while (busy(limit)) c(); b(); }')).toEqual([]);
});

test("an anonymous class's method that gave way to another was not renamed", () => {
  const version = (method: string) => `void f() { use(new Disk() { @Override public ${method} }); }`;
  const before = version('Lock tryLock(File file) throws IOException { return null; }');
  expect(found(before, version('Channel open(File file) throws IOException { throw full(); }'))).toEqual([]);
});

test('a declaration that changes only its name, though a new variable takes its place in a use', () => {
  const before = 'Sink f() { Sink sink = disks.open(path, Mode.APPEND); return wrap(sink); }';
  const after =
    'Sink f() { Sink raw = disks.open(path, Mode.APPEND); Buffer fast = new Buffer(raw); return wrap(fast); }';
  expect(found(before, after)).toContain('Rename Variable sink>raw');
});

test('a variable whose value follows its type', () => {
  const version = (type: string, name: string) => `void f() { start(); ${type} ${name} = mock(${type}.class); }`;
  expect(found(version('Rotator', 'rotator'), version('Flusher', 'flusher'))).toEqual([
    'Change Variable Type rotator>flusher',
    'Rename Variable rotator>flusher',
  ]);
});
