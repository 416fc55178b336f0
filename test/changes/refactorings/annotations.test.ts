import { expect, test } from 'vitest';
import { found } from './found.ts';

test('added, removed and modified', () => {
  expect(found('@Test(timeout = 1) @Slow void f(int a) {}', '@Test(timeout = 2) void f(@Positive int a) {}')).toEqual([
    'Add Parameter Annotation a>a',
    'Modify Method Annotation f>f',
    'Remove Method Annotation f>f',
  ]);
});

test('not their order, nor their package', () => {
  expect(found('@Slow @org.junit.Test void f() {}', '@Test @Slow void f() {}')).toEqual([]);
});
