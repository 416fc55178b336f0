import { expect, test } from 'vitest';
import { editsJava } from '../../../src/app/analysis/merges.ts';
import { TestRepository } from '../../support/repository.ts';

function source(first: number, last: number, middle = '') {
  return `class A {\n  int first = ${first};\n  int b;\n  int c;\n${middle}  int d;\n  int e;\n  int last = ${last};\n}\n`;
}

const B = 'class B {\n  int a;\n  int b;\n}\n';
const THEIR_B = B.replace('  int a;\n', '  int a;\n  int added;\n');

test.each([
  ['combines both sides of a file', { 'A.java': source(1, 2) }, false],
  ['edits only prose besides', { 'A.java': source(1, 2), 'README.md': 'x\n' }, false],
  ['adds a line', { 'A.java': source(1, 2, '  int evil;\n') }, true],
  ['adds a file that git cannot diff', { 'A.java': source(1, 2), 'C.java': 'class C {} // \0\n' }, true],
  ['drops our side', { 'A.java': source(0, 2) }, true],
  ['drops their side', { 'A.java': source(1, 0) }, true],
  ['puts their line elsewhere', { 'A.java': source(1, 2), 'B.java': B.replace('}', '  int added;\n}') }, true],
])('a merge that %s', async (_, files, edits) => {
  const git = new TestRepository();
  git.commit('Begin', { 'A.java': source(0, 0), 'B.java': B });
  git.branch('topic').commit('Theirs', { 'A.java': source(0, 2), 'B.java': THEIR_B });
  git.checkout('main').commit('Ours', { 'A.java': source(1, 0) });
  const merge = git.merge('topic', files);
  const repository = await git.open();
  expect(await editsJava(repository, await repository.commit(merge))).toBe(edits);
});
