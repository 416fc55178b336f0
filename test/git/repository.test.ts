import { execFileSync } from 'node:child_process';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Repository } from '../../src/git/repository.ts';
import { openRepository, TestRepository, temporaryDirectory } from '../support/repository.ts';

function lines(name, count) {
  return Array.from({ length: count }, (_, index) => `int ${name}${index};\n`).join('');
}

function summary(diff) {
  return diff.files.map(({ before, after, hunks }) => [before?.path, after?.path, hunks?.map(Object.values) ?? null]);
}

function fingerprint(directory) {
  return readdirSync(directory, { recursive: true }).map((path) => [path, statSync(join(directory, path)).mtimeMs]);
}

describe('opening', () => {
  test('names the problem', async () => {
    await expect(Repository.open(temporaryDirectory())).rejects.toMatchObject({ code: 'not-a-repository' });
    await expect(Repository.open('/no/such/place')).rejects.toMatchObject({ code: 'not-a-repository' });
    await expect(new TestRepository().open()).rejects.toMatchObject({ code: 'empty-repository' });
  });

  test('reads SHA-256 repositories and linked work trees', async () => {
    const [main, linked] = [temporaryDirectory(), temporaryDirectory()];
    const runner = new TestRepository();
    const git = (...args) => runner.git('-C', main, '-c', 'user.name=A', '-c', 'user.email=a@example.com', ...args);
    git('init', '--object-format=sha256');
    writeFileSync(join(main, 'A.java'), 'a\n');
    git('add', 'A.java');
    git('commit', '--message=Add');
    git('worktree', 'add', '--detach', linked);
    writeFileSync(join(linked, 'A.java'), 'a\nb\n');
    const repository = await openRepository(linked);
    const head = await repository.resolve('HEAD');
    expect(summary(await repository.diff(null, head, '.java'))).toEqual([[undefined, 'A.java', [[1, 0, 1, 1]]]]);
    const work = await repository.workTree('uncommitted', '.java');
    expect(summary(await repository.diff(head, work, '.java'))).toEqual([['A.java', 'A.java', [[2, 0, 2, 1]]]]);
    expect(String(await repository.readFile(work, 'A.java'))).toBe('a\nb\n');
  });

  test('works from a subdirectory, and cleans up', async () => {
    const repo = new TestRepository({ workTree: true });
    const id = repo.commit('Add', { 'src/A.java': 'a\n', 'src.txt': '' });
    const repository = await Repository.open(join(repo.directory, 'src'));
    expect(await repository.resolve('HEAD')).toBe(id);
    expect((await repository.listFiles(id)).map((file) => file.path)).toEqual(['src.txt', 'src/A.java']);
    await repository.close();
    expect(existsSync(repository.location.sandbox.cwd)).toBe(false);
  });
});

describe('commits and refs', async () => {
  const repo = new TestRepository();
  const root = repo.commit('Début\n\nBody', { 'a/A.java': 'a\n' }, { author: 'Zoë <z@example.com>' });
  const topic = repo.branch('topic').commit('Topic', { 'B.java': 'b\n' });
  const main = repo.checkout('main').commit('Main', { 'C.java': 'c\n' });
  const merge = repo.merge('topic');
  repo.tag('light', { at: root }).tag('v1', { date: '2021-01-01' });
  repo.git('-c', 'user.name=A', '-c', 'user.email=a@example.com', 'tag', '-m', 'nested', 'v1-again', 'v1');
  repo.git('tag', 'a-tree', `${root}^{tree}`);
  const repository = await repo.open();

  test('lists parents first', async () => {
    const commits = await repository.commits([merge]);
    expect(commits.map((commit) => commit.id)).toEqual([root, main, topic, merge]);
    expect(commits[0]).toMatchObject({ message: 'Début\n\nBody', author: { name: 'Zoë' }, parents: [] });
    expect((await repository.commits([merge], [main])).map((commit) => commit.id)).toEqual([topic, merge]);
    expect((await repository.commit(merge)).parents).toEqual([main, topic]);
  });

  test('reads ranges', async () => {
    expect(await repository.range('topic')).toEqual({ from: null, to: topic });
    expect(await repository.range('topic..')).toEqual({ from: topic, to: merge });
    expect(await repository.range('main^...topic')).toEqual({ from: root, to: topic });
  });

  test.each(['nope', '--all', '', 'a-tree', '^main', 'main\nmain', 'main@{9}'])('%j is unknown', async (revision) => {
    await expect(repository.resolve(revision)).rejects.toMatchObject({ code: 'unknown-revision' });
  });

  test('peels tags', async () => {
    const tags = await repository.tags();
    expect(tags.map((tag) => [tag.name, tag.commit])).toEqual([
      ['light', root],
      ['v1', merge],
      ['v1-again', merge],
    ]);
    expect(tags.slice(0, 2).map((tag) => tag.taggedAt)).toEqual([null, Date.UTC(2021, 0, 1) / 1000]);
    expect((await repository.branches()).map((branch) => branch.name)).toEqual(['main', 'topic']);
  });

  test('reads files', async () => {
    expect(String(await repository.readFile(merge, 'a/A.java'))).toBe('a\n');
    expect(await repository.readFile(merge, 'a')).toBeNull();
    expect(await repository.readBlob('1'.repeat(40))).toBeNull();
  });

  test('knows the boundary of a shallow clone', async () => {
    const directory = temporaryDirectory();
    repo.git('clone', '--bare', '--depth=1', `file://${repo.directory}`, directory);
    const shallow = await openRepository(directory);
    expect(await shallow.shallowCommits()).toEqual(new Set([merge]));
    expect(await shallow.commits([merge])).toMatchObject([{ id: merge, parents: [] }]);
    expect(await repository.shallowCommits()).toEqual(new Set());
  });
});

describe('diffs', () => {
  test('give hunks and renames for Java, whatever the configuration says', async () => {
    const repo = new TestRepository({ workTree: true });
    const first = repo.commit('Add', { 'A.java': lines('a', 9), 'B.java': lines('b', 9), 'C.java': 'c', 'x.md': 'x' });
    const second = repo.commit('Change', {
      '.gitattributes': '*.java -diff\n',
      'A.java': `new\n${lines('a', 8)}`,
      'B.java': null,
      'é "q"/B.java': lines('b', 10),
      'C.java': null,
      'D.java': 'c',
      'Binary.java': '\0',
      'Empty.java': '',
      'x.md': null,
    });
    repo.git('config', 'diff.renameLimit', '1');
    repo.git('config', 'core.bigFileThreshold', '1');
    const repository = await repo.open();
    expect(summary(await repository.diff(first, second, '.java'))).toEqual([
      [
        'A.java',
        'A.java',
        [
          [1, 0, 1, 1],
          [9, 1, 10, 0],
        ],
      ],
      [undefined, 'Binary.java', null],
      ['C.java', 'D.java', []],
      [undefined, 'Empty.java', []],
      ['B.java', 'é "q"/B.java', [[10, 0, 10, 1]]],
      [undefined, '.gitattributes', null],
      ['x.md', undefined, null],
    ]);
    expect(summary(await repository.diff(null, first, '.java'))[0]).toEqual([undefined, 'A.java', [[1, 0, 1, 9]]]);
    expect((await repository.diff(first, first, '.java')).files).toEqual([]);
  });

  test('go on without a missing blob, and do not fetch it', async () => {
    const repo = new TestRepository();
    const first = repo.commit('Add', { 'Big.java': lines('b', 5000), 'A.java': 'a\n' });
    const second = repo.commit('Edit', { 'A.java': 'b\n' });
    repo.git('config', 'uploadpack.allowFilter', 'true');
    const directory = temporaryDirectory();
    execFileSync('git', ['clone', '-q', '--bare', '--filter=blob:limit=1k', `file://${repo.directory}`, directory]);
    const before = fingerprint(directory);
    const repository = await openRepository(directory);
    const diffs = await Promise.all([repository.diff(null, first, '.java'), repository.diff(first, second, '.java')]);
    expect(diffs.map(summary)).toEqual([
      [
        [undefined, 'A.java', [[1, 0, 1, 1]]],
        [undefined, 'Big.java', null],
      ],
      [['A.java', 'A.java', [[1, 1, 1, 1]]]],
    ]);
    expect(await repository.readFile(first, 'Big.java')).toBeNull();
    expect(fingerprint(directory)).toEqual(before);
  });

  test('survive replies of many chunks', async () => {
    const repo = new TestRepository();
    const id = repo.commit('Add', { 'A.java': lines('a', 60_000) });
    const repository = await repo.open();
    const [diff, text] = await Promise.all([repository.diff(null, id, '.java'), repository.readFile(id, 'A.java')]);
    expect(summary(diff)).toEqual([[undefined, 'A.java', [[1, 0, 1, 60_000]]]]);
    expect(String(text)).toBe(lines('a', 60_000));
  });
});

describe('uncommitted work', () => {
  test('becomes a tree without a write or a filter', async () => {
    const repo = new TestRepository({ workTree: true });
    const head = repo.commit('Add', { 'A.java': 'a\nb\n', 'B.java': 'b\n', 'C.java': 'c\n' });
    const { directory } = repo;
    const marker = join(temporaryDirectory(), 'ran');
    writeFileSync(join(directory, 'B.java'), 'staged\n');
    repo.git('add', 'B.java');
    writeFileSync(join(directory, 'Later.java'), 'later\n');
    repo.git('add', '--intent-to-add', 'Later.java');
    writeFileSync(join(directory, '.gitattributes'), '*.java filter=mark\n');
    repo.git('config', 'filter.mark.clean', `touch ${marker}; cat`);
    repo.git('config', 'filter.mark.required', 'true');
    repo.git('config', 'core.fsmonitor', `touch ${marker}`);
    writeFileSync(join(directory, 'A.java'), 'a\r\nchanged\r\n');
    writeFileSync(join(directory, 'B.java'), 'STAGED\n');
    rmSync(join(directory, 'C.java'));
    mkdirSync(join(directory, 'new'));
    writeFileSync(join(directory, 'new/N.java'), 'n\n');
    symlinkSync('A.java', join(directory, 'Link.java'));
    const before = fingerprint(directory);
    const repository = await repo.open();
    const staged = await repository.diff(head, await repository.workTree('staged', '.java'), '.java');
    expect(summary(staged)).toEqual([['B.java', 'B.java', [[1, 1, 1, 1]]]]);
    expect(summary(await repository.diff(head, await repository.workTree('uncommitted', '.java'), '.java'))).toEqual([
      ['A.java', 'A.java', [[2, 1, 2, 1]]],
      ['B.java', 'B.java', [[1, 1, 1, 1]]],
      ['C.java', undefined, [[1, 1, 1, 0]]],
      [undefined, 'Later.java', [[1, 0, 1, 1]]],
      [undefined, 'new/N.java', [[1, 0, 1, 1]]],
    ]);
    expect(existsSync(marker)).toBe(false);
    expect(fingerprint(directory)).toEqual(before);
  });

  test.skipIf(process.platform === 'win32')('includes a mode, a link and a submodule', async () => {
    const library = new TestRepository();
    const [old, latest] = [library.commit('One'), library.commit('Two')];
    const repo = new TestRepository({ workTree: true });
    const head = repo.commit('Add', {
      'run.sh': 'true\n',
      current: { mode: 'link', content: 'one' },
      lib: { mode: 'submodule', content: old },
    });
    const { directory } = repo;
    const repository = await repo.open();
    const changed = async () => repository.changedFiles(head, await repository.workTree('uncommitted', '.java'));
    expect(await changed()).toEqual([]);
    chmodSync(join(directory, 'run.sh'), 0o755);
    rmSync(join(directory, 'current'));
    symlinkSync('two', join(directory, 'current'));
    repo.git('clone', '--quiet', library.directory, 'lib');
    const files = await changed();
    expect(files.map(({ after }) => after)).toMatchObject([
      { path: 'current', mode: 'link' },
      { path: 'lib', mode: 'submodule', blob: latest },
      { path: 'run.sh', mode: 'executable' },
    ]);
    expect(String(await repository.readBlob(files[0].after.blob))).toBe('two');
  });

  test('is staged in the index that a commit hook is given, unless that belongs to another repository', async () => {
    const [repo, other] = [0, 1].map(() => new TestRepository({ workTree: true }));
    const [head] = [repo, other].map((each) => each.commit('Add', { 'A.java': 'a\n' }));
    writeFileSync(join(repo.directory, 'A.java'), 'b\n');
    const index = join(repo.directory, '.git/next-index');
    repo.git('add', 'A.java');
    renameSync(join(repo.directory, '.git/index'), index);
    repo.git('read-tree', 'HEAD');
    vi.stubEnv('GIT_INDEX_FILE', index);
    onTestFinished(() => void vi.unstubAllEnvs());
    async function staged(each) {
      const repository = await each.open();
      return summary(await repository.diff(head, await repository.workTree('staged', '.java'), '.java'));
    }
    expect([await staged(repo), await staged(other)]).toEqual([[['A.java', 'A.java', [[1, 1, 1, 1]]]], []]);
  });

  test('does not exist in a bare repository', async () => {
    const repo = new TestRepository();
    repo.commit('Add', { 'A.java': 'a\n' });
    await expect((await repo.open()).workTree('staged', '.java')).rejects.toMatchObject({ code: 'no-work-tree' });
  });
});
