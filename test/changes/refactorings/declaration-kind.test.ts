import { expect, test } from 'vitest';
import { found } from './found.ts';

test('a class that became an interface', () => {
  expect(found('class B {}', 'interface B {}')).toEqual(['Change Type Declaration Kind B>B']);
  expect(found('class B {}', 'class B implements C {}')).toEqual([]);
});
