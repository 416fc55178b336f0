import { expect, test } from 'vitest';
import { found } from './found.ts';

test('a getter and a setter count once', () => {
  const after = 'int size; int getSize() { return size; } void setSize(int size) { this.size = size; }';
  expect(found('int size;', after)).toEqual(['Encapsulate Attribute size>size']);
});

test('not for a new attribute, or a method that computes', () => {
  expect(found('', 'int size; int getSize() { return size; }')).toEqual([]);
  expect(found('int size;', 'int size; int getSize() { return size + 1; }')).toEqual([]);
});
