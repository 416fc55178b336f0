import { expect, test } from 'vitest';
import { found } from './found.ts';

test('of an attribute, a result, a parameter and a variable', () => {
  const version = (type: string) => `${type} a; ${type} f(${type} b) { ${type} c = a + b; return c; }`;
  expect(found(version('long'), version('int'))).toEqual([
    'Change Attribute Type a>a',
    'Change Parameter Type b>b',
    'Change Return Type f>f',
    'Change Variable Type c>c',
  ]);
});

test('inside an anonymous class', () => {
  const version = (type: string) => `Task task = new Task() { public ${type} call() { return run(); } };`;
  expect(found(version('Object'), version('String'))).toEqual(['Change Return Type call>call']);
});

test('brackets that only change their place', () => {
  expect(found('int a[];', 'int[] a;')).toEqual([]);
});
