import { describe, expect, test } from 'vitest';
import { elementAt } from '../../src/history/why.ts';
import { indexed } from '../support/history.ts';
import { TestRepository } from '../support/repository.ts';
import { javaClass, method } from './java.ts';

const [ONE, TWO, THREE] = [method('one', 1), method('two', 2), method('three', 3)];

async function fileAt(history, commit, path = 'A.java') {
  return (await history.at(commit)).file(path);
}

async function story(history, commit, path, line) {
  return (await elementAt(history, commit, path, line)).commits.map(({ commit, change }) => [commit, change]);
}

describe('lines', () => {
  test('keep their origin through a move and a reformatting, but not through an edit', async () => {
    const repo = new TestRepository();
    const born = repo.commit('Add', { 'A.java': javaClass('A', ONE, TWO), 'B.java': javaClass('B', THREE) });
    const edit = repo.commit('Edit', { 'A.java': javaClass('A', ONE, method('two', 2, 7)) });
    const moved = javaClass('B', THREE, method('two', 2, 7));
    const move = repo.commit('Move', { 'A.java': javaClass('A', ONE), 'B.java': moved });
    const format = repo.commit('Format', { 'B.java': moved.replaceAll('  ', '\t') });
    const history = await indexed(repo);
    const file = await fileAt(history, format, 'B.java');
    expect(file.origin(9)).toEqual({ commit: born, path: 'A.java', line: 9 });
    expect(file.origin(10)).toEqual({ commit: edit, path: 'A.java', line: 10 });
    expect(file.blame(10)).toEqual({ commit: format, path: 'B.java', line: 10 });
    expect([...history.lineHistory(file.blame(10))].map((event) => event.commit)).toEqual([format, move, edit, born]);
    expect(await story(history, format, 'B.java', 10)).toEqual(
      expect.arrayContaining([
        [move, 'moved'],
        [edit, 'body change'],
        [born, 'introduced'],
      ]),
    );
  });

  test('are followed through a move that is not pure', async () => {
    const source = (...statements) =>
      `class A {\n  int n;\n  void run(Lock lock) {\n${statements.join('\n')}\n  }\n}\n`;
    const statements = ['lock.lock();', 'check(n);', 'log(n);', 'lock.unlock();'];
    const repo = new TestRepository();
    const born = repo.commit('Add', { 'A.java': source('n = compute(n + 1);', ...statements) });
    const move = repo.commit('Move', { 'A.java': source(...statements, 'n = compute(n + 1);') });
    const history = await indexed(repo);
    expect(history.commit(move).pure).toBe(false);
    expect((await fileAt(history, move)).origin(8)).toEqual({ commit: born, path: 'A.java', line: 4 });
  });

  test('survive being extracted into a method and inlined again', async () => {
    const work = '    log.append("start " + name);\n    counter.add(name.length() * 2);\n    log.flush();\n';
    const fields = '  Log log;\n  Counter counter;\n';
    const run = (body) => `  void run(String name) {\n    check(name);\n${body}    done(name);\n  }\n`;
    const repo = new TestRepository();
    const born = repo.commit('Add', { 'A.java': javaClass('A', fields, run(work)) });
    const helper = `  private void record(String name) {\n${work}  }\n`;
    const extract = repo.commit('Extract', { 'A.java': javaClass('A', fields, helper, run('    record(name);\n')) });
    const inline = repo.commit('Inline', { 'A.java': javaClass('A', fields, run(work)) });
    const history = await indexed(repo);
    expect((await fileAt(history, extract)).origin(6)).toEqual({ commit: born, path: 'A.java', line: 7 });
    expect((await fileAt(history, inline)).origin(7)).toEqual({ commit: born, path: 'A.java', line: 7 });
    expect((await elementAt(history, extract, 'A.java', 6)).commits).toMatchObject([
      { commit: extract, change: 'introduced', sources: ['A#run(String)'] },
    ]);
  });

  test('come from either side of a merge, or from the merge itself', async () => {
    const repo = new TestRepository();
    const born = repo.commit('Add', { 'A.java': javaClass('A', ONE, TWO, THREE), 'B.java': javaClass('B', ONE) });
    const topic = repo.branch('topic').commit('Topic', {
      'A.java': javaClass('A', ONE, method('two', 2, 5), THREE),
      'B.java': javaClass('B', method('one', 1, 5)),
    });
    const main = repo.checkout('main').commit('Main', { 'A.java': javaClass('A', method('one', 1, 6), TWO, THREE) });
    const resolved = javaClass('A', method('one', 1, 6), method('two', 2, 5), method('three', 3, 9));
    const merge = repo.merge('topic', { 'A.java': resolved });
    const history = await indexed(repo);
    const file = await fileAt(history, merge);
    expect([3, 4, 10, 16].map((line) => file.origin(line).commit)).toEqual([born, main, topic, merge]);
    expect((await fileAt(history, merge, 'B.java')).origin(4).commit).toBe(topic);
    expect((await history.record(merge)).change.files).toEqual([]);
  });

  test('edited on a branch follow a file that the other side renamed', async () => {
    const repo = new TestRepository();
    const born = repo.commit('Add', { 'old/A.java': javaClass('A', ONE, TWO) });
    const edited = javaClass('A', ONE, method('two', 2, 5));
    const topic = repo.branch('topic').commit('Edit', { 'old/A.java': edited });
    repo.checkout('main').commit('Rename', { 'old/A.java': null, 'new/A.java': javaClass('A', ONE, TWO) });
    const merge = repo.merge('topic', { 'old/A.java': null, 'new/A.java': edited });
    const history = await indexed(repo);
    const file = await fileAt(history, merge, 'new/A.java');
    expect(file.origin(10)).toEqual({ commit: topic, path: 'old/A.java', line: 10 });
    expect((await story(history, merge, 'new/A.java', 10)).map(([, change]) => change)).toEqual([
      'body change',
      'container change',
      'introduced',
    ]);
    expect(file.id).toBe((await fileAt(history, born, 'old/A.java')).id);
  });

  test.each([false, true])('get their origin back from a revert (file changed since: %s)', async (changed) => {
    const repo = new TestRepository();
    const born = repo.commit('Add', { 'A.java': javaClass('A', ONE) });
    const bad = repo.commit('Try', { 'A.java': javaClass('A', method('one', 1, 5)) });
    const later = changed ? [TWO] : [];
    repo.commit('Other', { 'A.java': javaClass('A', method('one', 1, 5), ...later) });
    const message = `Revert "Try"\n\nThis reverts commit ${changed ? bad.slice(0, 9) : bad}.`;
    const revert = repo.commit(message, { 'A.java': javaClass('A', ONE, ...later) });
    const history = await indexed(repo);
    expect(history.commit(revert).reverts).toBe(bad);
    const file = await fileAt(history, revert);
    expect([file.origin(4).commit, file.blame(4).commit]).toEqual([born, revert]);
  });

  test('skip the commits of .git-blame-ignore-revs, once it lists them', async () => {
    const repo = new TestRepository();
    const born = repo.commit('Add', { 'A.java': javaClass('A', ONE) });
    const sweep = repo.commit('Sweep', { 'A.java': javaClass('A', method('one', 1, 5)) });
    repo.commit('Ignore', { '.git-blame-ignore-revs': `\ufeff${sweep.toUpperCase()} # sweep\r\n\r\n` });
    const fix = repo.commit('Fix', { 'A.java': javaClass('A', method('one', 1, 6)) });
    const history = await indexed(repo);
    expect((await fileAt(history, sweep)).origin(4).commit).toBe(sweep);
    expect((await history.record(fix)).before(0).origin(4).commit).toBe(born);
  });
});

describe('identities', () => {
  test('survive renames, and do not pass to what takes the old name', async () => {
    const repo = new TestRepository();
    const born = repo.commit('Add', { 'A.java': javaClass('A', ONE, TWO) });
    const renamed = repo.commit('Rename', { 'A.java': javaClass('A', method('first', 1), TWO) });
    const reused = repo.commit('Reuse', { 'A.java': javaClass('A', method('first', 1), TWO, method('one', 8)) });
    const moved = javaClass('B', method('first', 1), TWO, method('one', 8));
    const container = repo.commit('Rename class', { 'A.java': null, 'B.java': moved });
    const again = repo.commit('New class', { 'A.java': javaClass('A', method('two', 9)) });
    const history = await indexed(repo);
    expect(await story(history, again, 'B.java', 3)).toEqual([
      [container, 'container change'],
      [renamed, 'rename'],
      [born, 'introduced'],
    ]);
    expect((await story(history, again, 'B.java', 15)).at(-1)).toEqual([reused, 'introduced']);
    expect(await story(history, again, 'A.java', 3)).toEqual([[again, 'introduced']]);
    expect((await fileAt(history, again, 'B.java')).elementId('B')).toBe((await fileAt(history, born)).elementId('A'));
  });

  test('survive a rename on one side of a merge', async () => {
    const repo = new TestRepository();
    const born = repo.commit('Add', { 'A.java': javaClass('A', ONE, TWO) });
    const rename = repo.branch('topic').commit('Rename', { 'A.java': javaClass('A', method('first', 1), TWO) });
    repo.checkout('main').commit('Edit', { 'A.java': javaClass('A', ONE, method('two', 2, 5)) });
    const merge = repo.merge('topic', { 'A.java': javaClass('A', method('first', 1), method('two', 2, 5)) });
    expect(await story(await indexed(repo), merge, 'A.java', 3)).toEqual([
      [rename, 'rename'],
      [born, 'introduced'],
    ]);
  });

  test('have no history on a side that a merge discarded', async () => {
    const repo = new TestRepository();
    const born = repo.commit('Add', { 'A.java': javaClass('A', ONE) });
    repo.branch('topic').commit('Discarded', { 'A.java': javaClass('A', method('one', 1, 4)) });
    const kept = repo.checkout('main').commit('Kept', { 'A.java': javaClass('A', method('one', 1, 5)) });
    const merge = repo.merge('topic', { 'A.java': repo.read('A.java') });
    expect(await story(await indexed(repo), merge, 'A.java', 3)).toEqual([
      [kept, 'body change'],
      [born, 'introduced'],
    ]);
  });

  test('agree across cherry-picks and unrelated roots', async () => {
    const repo = new TestRepository();
    repo.commit('Add', { 'A.java': javaClass('A', ONE) });
    const original = repo.branch('topic').commit('Add two', { 'A.java': javaClass('A', ONE, TWO) });
    repo.checkout('main').commit('Shift', { 'A.java': `// Moves every line.\n${javaClass('A', ONE)}` });
    const picked = repo.commit('Backport', { 'A.java': `// Moves every line.\n${javaClass('A', ONE, TWO)}` });
    const root = repo.checkout('import').commit('Import', { 'A.java': javaClass('A', TWO), 'C.java': javaClass('C') });
    const joined = repo.checkout('main').merge('import', { 'A.java': repo.read('A.java') });
    const history = await indexed(repo);
    await history.index([original]);
    const ids = [original, picked, root].map(async (commit) => (await fileAt(history, commit)).elementId('A#two(int)'));
    expect(new Set(await Promise.all(ids)).size).toBe(1);
    expect(history.commit(picked).patchId).toBe(history.commit(original).patchId);
    expect(history.commit(picked).patchId).not.toBe(history.commit(root).patchId);
    expect((await fileAt(history, joined, 'C.java')).origin(1).commit).toBe(root);
    expect([root, original].map((commit) => history.isAncestor(commit, joined))).toEqual([true, false]);
  });

  test('survive a squash of a rename and an edit', async () => {
    const repo = new TestRepository();
    const born = repo.commit('Add', { 'A.java': javaClass('A', ONE, TWO) });
    repo.branch('topic').commit('Rename', { 'A.java': javaClass('A', method('first', 1), TWO) });
    const topic = repo.commit('Edit', { 'A.java': javaClass('A', method('first', 1, 5), TWO) });
    const squash = repo.checkout('main').commit('Topic (#1)', { 'A.java': repo.read('A.java', topic) });
    const history = await indexed(repo);
    await history.index([topic]);
    expect(await story(history, squash, 'A.java', 3)).toEqual([
      [squash, 'body change, rename'],
      [born, 'introduced'],
    ]);
    const ids = [topic, squash].map(async (commit) => (await fileAt(history, commit)).elementId('A#first(int)'));
    expect(new Set(await Promise.all(ids)).size).toBe(1);
  });

  test('return with a file that was deleted', async () => {
    const repo = new TestRepository();
    const born = repo.commit('Add', { 'A.java': javaClass('A', ONE) });
    const gone = repo.commit('Delete', { 'A.java': null });
    const back = repo.commit('Restore', { 'A.java': javaClass('A', ONE) });
    const history = await indexed(repo);
    expect(await fileAt(history, gone)).toBeNull();
    expect((await fileAt(history, back)).origin(3).commit).toBe(born);
    expect((await story(history, back, 'A.java', 3)).at(-1)).toEqual([born, 'introduced']);
  });
});

test('an overlay gives the record of the same change committed, and stores nothing', async () => {
  const repo = new TestRepository();
  const base = repo.commit('Add', { 'A.java': javaClass('A', ONE, TWO), 'README.md': 'a' });
  const history = await indexed(repo);
  const head = repo.commit('Work', {
    'A.java': javaClass('A', method('first', 1), method('two', 2, 5)),
    'README.md': 'b',
  });
  const overlay = await history.overlay(base, repo.git('rev-parse', `${head}^{tree}`));
  expect(history.commits).toHaveLength(1);
  await history.index([head]);
  const record = await history.record(head);
  expect({ ...overlay, before: null }).toEqual({ ...record, before: null });
  expect(overlay.before(0).origin(10)).toEqual({ commit: base, path: 'A.java', line: 10 });
  expect(overlay.before(1)).toBeNull();
  const edited = record.touches.elements.find((element) => element.reviewAdded > 0);
  expect(edited).toMatchObject({
    id: overlay.before(0).elementId('A#two(int)'),
    owner: overlay.before(0).elementId('A'),
  });
});

test('authors go through the .mailmap of their own commit, and bots are marked', async () => {
  const repo = new TestRepository();
  const mailmap =
    '# People\r\nAda <ada@new.org> <ADA@old.org>\r\n<bo@new.org> Bo <shared@old.org>\r\nCy <cy@x.org>\r\n';
  repo.commit('Before', {}, { author: 'Ada <ada@old.org>' });
  repo.commit('Map', { '.mailmap': mailmap }, { author: 'Ada <Ada@old.org>' });
  repo.commit('Named', {}, { author: 'bo <shared@old.org>' });
  repo.commit('Another', {}, { author: 'Al Talbot <shared@old.org>' });
  repo.commit('Bump', {}, { author: 'dependabot[bot] <support@github.com>' });
  expect((await indexed(repo)).commits.map(({ authorId, bot }) => [authorId, bot])).toEqual([
    ['ada@old.org', false],
    ['ada@new.org', false],
    ['bo@new.org', false],
    ['shared@old.org', false],
    ['support@github.com', true],
  ]);
});

test('the element at a line includes its Javadoc, and other lines get a plain error', async () => {
  const repo = new TestRepository();
  const id = repo.commit('Add', { 'A.java': `package a;\n${javaClass('A', '  /** Doc. */\n', ONE)}` });
  const history = await indexed(repo);
  expect((await elementAt(history, id, 'A.java', 3)).element.key).toBe('A#one(int)');
  expect((await elementAt(history, id, 'A.java', 2)).element.key).toBe('A');
  await expect(elementAt(history, id, 'A.java', 1)).rejects.toMatchObject({ code: 'no-element' });
  await expect(elementAt(history, id, 'B.java', 1)).rejects.toMatchObject({ code: 'unknown-path' });
});

test("a class's history includes the edits to its members", async () => {
  const repo = new TestRepository();
  const born = repo.commit('Add', { 'A.java': javaClass('A', ONE, TWO) });
  const edit = repo.commit('Edit', { 'A.java': javaClass('A', ONE, method('two', 2, 7)) });
  expect((await elementAt(await indexed(repo), edit, 'A.java', 1)).commits).toMatchObject([
    { commit: edit, change: 'body change' },
    { commit: born, change: 'introduced' },
  ]);
});

test("the index leaves tests unproven, and a test's history proves them when asked", async () => {
  const path = 'src/test/java/ATest.java';
  const body = (name, value) =>
    `class ATest {\n  void check() {\n    int ${name} = ${value};\n    use(${name});\n  }\n}\n`;
  const repo = new TestRepository();
  repo.commit('Add', { [path]: body('a', 1) });
  const renamed = repo.commit('Rename', { [path]: body('b', 1) });
  const edited = repo.commit('Edit', { [path]: body('b', 2) });
  const history = await indexed(repo);
  expect((await history.record(renamed)).change.pure).toBe(false);
  const { commits } = await elementAt(history, edited, path, 3);
  expect(commits.map(({ behaviour }) => behaviour)).toEqual([true, false, true]);
});
