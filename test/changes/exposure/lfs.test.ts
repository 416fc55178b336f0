import { expect, test } from 'vitest';
import { analyse } from '../support.ts';

const POINTER = `version https://git-lfs.github.com/spec/v1\noid sha256:${'1'.repeat(64)}\nsize 900\n`;
const tree = (name, other) => ({ 'A.java': `class A {\nint ${name}() {\nreturn 1;\n}\n}\n`, 'B.java': other });

test('an unchanged file in Git LFS may hide a caller', async () => {
  const rename = (other) => analyse(tree('one', other), tree('unit', other));
  expect(await rename('class B {}\n')).toMatchObject({ pure: true, gaps: [] });
  expect(await rename(POINTER)).toMatchObject({ pure: false, gaps: [{ path: 'B.java', reason: 'missing' }] });
});
