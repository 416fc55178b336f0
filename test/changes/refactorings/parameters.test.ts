import { expect, test } from 'vitest';
import { found } from './found.ts';

test('added, removed and reordered', () => {
  const version = (parameters: string) => `void f(${parameters}) { use(a); }`;
  expect(found(version('int a'), version('int a, Clock clock'))).toEqual(['Add Parameter >clock']);
  expect(found(version('Clock clock, int a'), version('int a'))).toEqual(['Remove Parameter clock>']);
  expect(found(version('Clock clock, int a'), version('int a, Clock clock'))).toEqual(['Reorder Parameter f>f']);
});

test('merged, and split', () => {
  const apart = 'void f(int x, int y) { moveRight(x); moveDown(y); }';
  const together = 'void f(Point to) { moveRight(to.left()); moveDown(to.top()); }';
  expect(found(apart, together)).toEqual(['Merge Parameter >to']);
  expect(found(together, apart)).toEqual(['Split Parameter to>']);
});

test('a new overload adds no parameter', () => {
  expect(found('void f() { go(); }', 'void f() { go(); } void f(int a) { stop(a); }')).toEqual([]);
});

test("parameters merged into an object's properties of the same names", () => {
  const before = 'void f(int x, int y) { draw(x); line(y); }';
  expect(found(before, 'void f(Point p) { draw(p.x); line(p.y()); }')).toEqual(['Merge Parameter >p']);
});

test('overloads that share neither code nor a parameter are different methods', () => {
  const kept = 'void print(String text) { out.write(text); }';
  const [removed, added] = ['void print(char c) { beep(c); }', 'void print(Table rows) { rows.forEach(this::line); }'];
  expect(found(`${kept} ${removed}`, `${kept} ${added}`)).toEqual([]);
});

test('a method that lost its body is known by its parameters', () => {
  const before = { 'A.java': 'class A { int a; void show(String url, HashMap extras) { load(url); } int b; }' };
  const after = { 'A.java': 'abstract class A { int b; abstract void show(String url, Map extras); int a; }' };
  expect(found(before, after)).toContain('Change Parameter Type extras>extras');
});
