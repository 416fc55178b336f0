import { expect, test } from 'vitest';
import { found } from './found.ts';

test('access, and one finding for each other modifier', () => {
  expect(found('private int a;', 'public static final int a;')).toEqual([
    'Add Attribute Modifier a>a',
    'Add Attribute Modifier a>a',
    'Change Attribute Access Modifier a>a',
  ]);
  expect(found('synchronized void f(int a) { final int b = a; }', 'void f(final int a) { int b = a; }')).toEqual([
    'Add Parameter Modifier a>a',
    'Remove Method Modifier f>f',
    'Remove Variable Modifier b>b',
  ]);
});

test('not their order, nor access that goes without saying', () => {
  expect(found('final static int a;', 'static final int a;')).toEqual([]);
  expect(found('interface B { public void f(); }', 'interface B { void f(); }')).toEqual([]);
});

test('a constant that leaves an interface was static and final already', () => {
  const before = { 'I.java': 'interface I { String BASE_NAME = "x"; }', 'C.java': 'class C implements I { }' };
  const after = {
    'I.java': 'interface I { }',
    'C.java': 'class C implements I { public static final String BASE_NAME = "x"; }',
  };
  expect(found(before, after)).toEqual(['Push Down Attribute BASE_NAME>BASE_NAME']);
});

test('equal members that merge into one change their access once', () => {
  const version = (base: string, own: string) => ({
    'Base.java': `class Base { ${base} }`,
    'A.java': `class A extends Base { ${own} }`,
    'B.java': `class B extends Base { ${own} }`,
  });
  expect(found(version('', 'private Clock clock;'), version('protected Clock clock;', ''))).toEqual([
    'Change Attribute Access Modifier clock>clock',
    'Pull Up Attribute clock>clock',
    'Pull Up Attribute clock>clock',
  ]);
});
