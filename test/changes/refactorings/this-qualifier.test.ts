import { expect, test } from 'vitest';
import { foundInBody } from './found.ts';

test('added, and removed', () => {
  expect(foundInBody('size = size + step();', 'this.size = this.size + this.step();')).toEqual(['Add This Qualifier']);
  expect(foundInBody('use(this.size);', 'use(size);')).toEqual(['Remove This Qualifier']);
});

test('another receiver', () => {
  expect(foundInBody('use(other.size);', 'use(this.size);')).toEqual([]);
});
