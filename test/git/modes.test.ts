import { expect, test } from 'vitest';
import { indexed } from '../support/history.ts';
import { TestRepository } from '../support/repository.ts';

const link = (content) => ({ mode: 'link' as const, content });
const submodule = (content) => ({ mode: 'submodule' as const, content });

const repo = new TestRepository();
const [one, two] = [repo.checkout('other').commit('One'), repo.commit('Two')];
const first = repo.checkout('main').commit('Add', {
  'A.java': 'class A { private int one; }\n',
  'B.java': 'class B {}\n',
  'Link.java': link('A.java'),
  lib: submodule(one),
  'run.sh': 'true\n',
});
const second = repo.commit('Change', {
  'A.java': 'class A { private int two; }\n',
  'B.java': link('A.java'),
  'Link.java': link('B.java'),
  lib: submodule(two.replace(/^.{8}/, '12345678')),
  'run.sh': { mode: 'executable', content: 'true\n' },
});

test('a diff lists links, submodules and modes, and gives hunks to files alone', async () => {
  const { files } = await (await repo.open()).diff(first, second, '.java');
  const side = (version) => version && `${version.path} ${version.mode ?? 'file'}`;
  expect(files.map(({ before, after, hunks }) => [side(before), side(after), hunks?.length])).toEqual([
    ['A.java file', 'A.java file', 1],
    ['B.java file', null, 1],
    [null, 'B.java link', undefined],
    ['Link.java link', 'Link.java link', undefined],
    ['lib submodule', 'lib submodule', undefined],
    ['run.sh file', 'run.sh executable', undefined],
  ]);
});

test('the caller chooses the files that get hunks', async () => {
  const { files } = await (await repo.open()).diff(null, first, '.sh');
  expect(files.filter(({ hunks }) => hunks).map(({ after }) => after?.path)).toEqual(['run.sh']);
});

test("the index does not take a submodule's commit for a missing file", async () => {
  const history = await indexed(repo);
  expect(history.missing()).toEqual({ shallow: false, blobs: 0 });
  expect((await history.record(second)).change.gaps).toEqual([]);
});
