import { expect, test } from 'vitest';
import { STATEMENT_EDITS } from '../../src/changes/signals/types.ts';
import { analyse } from './support.ts';

const method = (body) => `class A {\n  int size;\n  int f(int a) {\n${body}\n  }\n}\n`;

test.each([
  ['if (a > 0) return 1;\nreturn g(a);', 'if (a >= 0) return 1;\nreturn g(a);', ['condition', 'operator']],
  [
    'size = a;\nreturn a;',
    'if (a < 0) throw new Error();\nsize = a;\nreturn a;',
    ['newBranch', 'newThrow', 'bypassed'],
  ],
  ['g(a);\nreturn a;', 'if (a > 0) g(a);\nreturn a;', ['newBranch', 'regrouped']],
  ['size = 0;\nreturn g(a, size);', 'return h(a, size);', ['result', 'callee', 'lostWrite']],
])('%j to %j is %j', async (before, after, expected) => {
  const { signals } = await analyse(method(before), method(after));
  const kinds = signals.members[0].edits.filter((_, at) => at % 2 === 1).map((kind) => STATEMENT_EDITS[kind]);
  expect([...new Set(kinds)]).toEqual(expected);
});

test('users are the files that name the member and its class', async () => {
  const files = {
    'B.java': 'class B { int g(A a) { return a.f(1); } }',
    'C.java': 'class C { A a; }',
    'test/ATest.java': 'class ATest { void t() { new A().f(1); } }',
  };
  const changedTest = { 'test/ATest.java': 'class ATest { void t() { new A().f(2); } }' };
  const { signals } = await analyse(
    { ...files, 'A.java': method('return a;') },
    { ...files, ...changedTest, 'A.java': method('return -a;') },
  );
  expect(signals.members).toMatchObject([{ users: [1, 1, 1], classUsers: [2, 1, 1] }]);
});
