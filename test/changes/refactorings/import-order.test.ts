import { expect, test } from 'vitest';
import { found } from './found.ts';

function importing(...names: string[]) {
  return { 'A.java': `${names.map((name) => `import p.${name};`).join('\n')} class A {}` };
}

test('imports in another order', () => {
  expect(found(importing('C', 'B'), importing('B', 'C'))).toEqual(['Reorder Imports A>A']);
});

test('imports added and removed', () => {
  expect(found(importing('B', 'D', 'E'), importing('B', 'C', 'D'))).toEqual([]);
});
