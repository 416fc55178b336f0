import { expect, test } from 'vitest';
import { found } from './found.ts';

test('added, removed and changed', () => {
  expect(found('void f() {}', 'void f() throws E {}')).toEqual(['Add Thrown Exception Type f>f']);
  expect(found('void f() throws E, F {}', 'void f() throws F {}')).toEqual(['Remove Thrown Exception Type f>f']);
  expect(found('void f() throws E {}', 'void f() throws F {}')).toEqual(['Change Thrown Exception Type f>f']);
});

test('not their order', () => {
  expect(found('void f() throws E, F {}', 'void f() throws F, E {}')).toEqual([]);
});
