import { expect, test } from 'vitest';
import { found } from './found.ts';

function classes(pack: string, imports = '') {
  return Object.fromEntries(
    ['A', 'B'].map((name) => [`${pack}/${name}.java`, `package ${pack}; ${imports} class ${name} {}`]),
  );
}

test('a package renamed or moved', () => {
  expect(found(classes('org.old'), classes('org.fresh'))).toContain('Rename Package org.old>org.fresh');
  expect(found(classes('org.util'), classes('org.core.util'))).toContain('Move Package org.util>org.core.util');
});

test('subpackages go along', () => {
  expect(found(classes('org.old.io'), classes('org.fresh.io'))).toContain('Rename Package org.old>org.fresh');
});

test('a package that is still imported only lost some classes', () => {
  expect(found(classes('org.old'), classes('org.fresh', 'import org.old.C;'))).toEqual([
    'Move Class A>A',
    'Move Class B>B',
  ]);
});

test('an outer package that is still in use was not renamed', () => {
  const version = (outer: string, other: string) => ({
    [`${outer}/mail/A.java`]: `package app.${outer}.mail; class A { int a; }`,
    [`${outer}/mail/B.java`]: `package app.${outer}.mail; class B { int b; }`,
    'core/C.java': `package app.core; class C { ${other} }`,
  });
  expect(found(version('core', ''), version('web', 'int c;'))).toContain('Move Package app.core.mail>app.web.mail');
});
