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
