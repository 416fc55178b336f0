import { expect, test } from 'vitest';
import { found } from './found.ts';

const LOCAL = 'void f() { Lock lock = create(); lock.acquire(); }';
const FIELD = 'Lock lock; void f() { lock = create(); lock.acquire(); }';

test('a variable that became an attribute, and back', () => {
  expect(found(LOCAL, FIELD)).toEqual(['Replace Variable With Attribute lock>lock']);
  expect(found(FIELD, LOCAL)).toEqual(['Replace Attribute With Variable lock>lock']);
});

test('an attribute that became a parameter', () => {
  expect(found('Lock lock; void f() { lock.acquire(); }', 'void f(Lock lock) { lock.acquire(); }')).toContain(
    'Parameterize Attribute lock>lock',
  );
});

test('a variable that only hides a new attribute', () => {
  expect(found(LOCAL, 'Lock lock; void f() { Lock lock = create(); lock.acquire(); done(); }')).toEqual([]);
});
