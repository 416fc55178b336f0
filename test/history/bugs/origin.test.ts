import { describe, expect, it } from 'vitest';
import { commits, POOL, PoolRepository, record, seconds } from './pool.ts';

const BUG = { 'size += count;': 'size += count * 2;' };
const REPAIR = { 'count * 2': 'count * 3' };

async function originOf(repo, fix, options) {
  return (await repo.bugs(options)).originOf(fix);
}

describe('the origin of a bug', () => {
  it('is the commit that wrote the fixed line, with the line as it was numbered then', async () => {
    const repo = new PoolRepository();
    const cause = repo.edit('Double', BUG);
    repo.edit('Add a field', { '  private int size;\n': '  private int size;\n  private int idle;\n' });
    const { inducing, candidates } = await originOf(repo, repo.edit('Triple', REPAIR));
    expect(inducing).toMatchObject([{ commit: cause, lines: [{ path: POOL, line: 7 }] }]);
    const confidences = [...inducing, ...candidates].map(({ confidence }) => confidence);
    expect(confidences).toEqual(confidences.toSorted((a, b) => b - a));
    expect(confidences.reduce((sum, value) => sum + value)).toBeLessThan(1);
  });

  it('lies behind later renames, reformatting and moves', async () => {
    const repo = new PoolRepository();
    const cause = repo.edit('Double', BUG);
    repo.edit('Rename', { size: 'used' });
    repo.edit('Indent', { '    ': '\t\t' });
    const moved = 'src/main/java/pool/Pool.java';
    repo.commit('Move', { [POOL]: null, [moved]: repo.read(POOL) });
    const fix = repo.commit('Triple', { [moved]: repo.read(moved).replace('* 2', '* 3') });
    expect((await originOf(repo, fix)).inducing).toMatchObject([{ commit: cause, lines: [{ path: POOL, line: 7 }] }]);
  });

  it('lies behind a move to another class that also changed the lines around it', async () => {
    const repo = new PoolRepository();
    const [user, base] = ['src/main/java/User.java', 'src/main/java/Base.java'];
    const method = (extra) => `  String label(String name, int age) {
    String trimmed = name.trim();
    String text = trimmed.toLowerCase();${extra}
    return text + " aged " + age;
  }
`;
    repo.commit('Add users', { [user]: 'class User extends Base {\n}\n', [base]: 'class Base {\n}\n' });
    const cause = repo.commit('Label', { [user]: `class User extends Base {\n${method('')}}\n` });
    const moved = `class Base {\n${method('\n    text = text.intern();')}}\n`;
    repo.commit('Pull up', { [user]: 'class User extends Base {\n}\n', [base]: moved });
    const fix = repo.commit('Shout', { [base]: moved.replace('toLowerCase', 'toUpperCase') });
    expect((await originOf(repo, fix)).inducing).toMatchObject([{ commit: cause, lines: [{ path: user, line: 4 }] }]);
  });

  it("is not sought behind the fix's own refactoring, comment and test lines", async () => {
    const repo = new PoolRepository();
    const test = 'src/test/java/PoolTest.java';
    const cause = repo.edit('Double', BUG);
    const bystanders = [
      repo.commit('Test', { [test]: 'class PoolTest {\n  int expected = 2;\n}\n' }),
      repo.edit('Comment', { '    return size;': '    // Doubled.\n    return size;' }),
    ];
    const checker = repo.edit('Check', { '    size -= count;': '    check(count);\n    size -= count;' });
    const fix = repo.edit(
      'Triple',
      { ...REPAIR, Doubled: 'Tripled', 'check(': 'verify(' },
      { [test]: 'class PoolTest {\n  int expected = 3;\n}\n' },
    );
    const { inducing, candidates } = await originOf(repo, fix);
    expect(commits(inducing)).toEqual([cause]);
    expect(commits(candidates).filter((commit) => bystanders.includes(commit))).toEqual([]);
    expect(candidates.filter(({ commit }) => commit === checker).flatMap(({ lines }) => lines)).toEqual([]);
  });

  it('of a fix that only adds lines is the code beside them', async () => {
    const repo = new PoolRepository();
    const cause = repo.edit('Share', {
      '  void release': '  int share(int users) {\n    return size / users;\n  }\n\n  void release',
    });
    repo.edit('Raise the limit', { 'limit = 8': 'limit = 9' });
    const fix = repo.edit('Guard', {
      '    return size / users;': '    if (users == 0) return 0;\n    return size / users;',
    });
    expect(commits((await originOf(repo, fix)).inducing)).toEqual([cause]);
  });

  it('can be a commit that only removed code', async () => {
    const repo = new PoolRepository();
    const cause = repo.edit('Trust the caller', { '    check(count);\n': '' });
    const fix = repo.edit('Check again', { '    size += count;': '    check(count);\n    size += count;' });
    expect(commits((await originOf(repo, fix)).inducing)).toEqual([cause]);
  });

  it('is the commit that added a field and left the fixed method behind', async () => {
    const repo = new PoolRepository();
    repo.edit('Release twice', { 'size -= count;': 'size -= 2 * count;' }, {}, { date: '2021-01-01' });
    const field = { '  private int size;\n': '  private int size;\n  private boolean full;\n' };
    const use = { '    return size;': '    full = size == limit;\n    return size;' };
    const cause = repo.edit('Note when full', { ...field, ...use }, {}, { date: '2029-01-01' });
    const reset = { '2 * count;\n': '2 * count;\n    full = false;\n' };
    const fix = repo.edit('Reset', reset, {}, { date: '2029-01-09' });
    expect(commits((await originOf(repo, fix)).inducing)[0]).toBe(cause);
  });

  it('may be a recent edit of a caller, where the fixed line has stood for years', async () => {
    const repo = new PoolRepository();
    const on = (day) => ({ date: `2035-01-${day}` });
    const caller = repo.edit(
      'Check one more',
      { '    check(count);': '    check(count < limit ? count + 1 : 0);' },
      {},
      on(10),
    );
    for (const day of [11, 12, 13]) repo.edit('Release', { 'size -= ': `size -= ${day} * ` }, {}, on(day));
    const fix = repo.edit('Allow it', { 'assert count < limit': 'assert count <= limit' }, {}, on(20));
    const { inducing, candidates } = await originOf(repo, fix);
    const [first, second] = [...inducing, ...candidates];
    expect(commits([first, second])).toEqual([repo.root, caller]);
    expect(first.confidence).toBeLessThan(2 / 3);
  });

  it('is not newer than the report', async () => {
    const repo = new PoolRepository();
    const cause = repo.edit('Double', BUG);
    const attempt = repo.edit('Try four', { 'count * 2': 'count * 4' }, {}, { date: '2020-03-01' });
    const fix = repo.edit('POOL-1 Triple', { 'count * 4': 'count * 3' });
    expect(commits((await originOf(repo, fix)).inducing)[0]).toBe(attempt);
    const origin = await originOf(repo, fix, { records: [record('POOL-1', { reported: seconds('2020-02-01') })] });
    expect(origin.bug.key).toBe('POOL-1');
    expect(commits(origin.inducing)[0]).toBe(cause);
    expect(commits([...origin.inducing, ...origin.candidates])).not.toContain(attempt);
  });

  it("is the ancestor that the fix's message blames", async () => {
    const repo = new PoolRepository();
    const cause = repo.commit('Add a user', { 'src/main/java/User.java': 'class User {\n  int age = 1;\n}\n' });
    const fix = repo.edit(`Fix a regression from ${cause.slice(0, 8)}`, BUG);
    expect(commits((await originOf(repo, fix)).inducing)).toEqual([cause]);
  });

  it.each([
    ['Fix regression caused by #12', '#12 Keep the age (#13)'],
    ['Fix the count, broken in PR #13', '#12 Keep the age (#13)'],
    ['Count again\n\n#13 broke the count.', 'Keep the age (#13)'],
    ['Fix a regression from POOL-12', 'POOL-12: keep the age'],
  ])('is the commit behind the number in %j, which is not the bug', async (message, subject) => {
    const repo = new PoolRepository();
    const cause = repo.commit(subject, { 'src/main/java/User.java': 'class User {\n  int age = 1;\n}\n' });
    repo.commit('Add a role (#130)', { 'src/main/java/Role.java': 'class Role {\n  int rank = 1;\n}\n' });
    const { inducing, bug } = await originOf(repo, repo.edit(message, BUG));
    expect(commits(inducing)).toEqual([cause]);
    expect(bug).toBeNull();
  });

  it('is, among the commits of a blamed pull request, the one that the lines lead to', async () => {
    const repo = new PoolRepository();
    const cause = repo.branch('topic').edit('Double', BUG);
    repo.commit('Add a user', { 'src/main/java/User.java': 'class User {\n  int age = 1;\n}\n' });
    repo.checkout('main').merge('topic', {}, { message: 'Merge pull request #8 from ada/topic' });
    repo.edit('Quadruple', { 'count * 2': 'count * 4' });
    const fix = repo.edit('Fix what was introduced in https://example.org/ada/pool/pull/8', { 'count * 4': 'count' });
    expect(commits((await originOf(repo, fix)).inducing)).toEqual([cause]);
  });

  it.each([
    'Fix a crash caused by a null key (#12)',
    'Fix regression #12',
    'Fix #12 introduced by the new limit',
    'Fix a crash caused by other/library#12',
    'Fix a crash caused by https://example.org/other/library/pull/12',
  ])('is not the commit behind the number in %j', async (message) => {
    const repo = new PoolRepository();
    repo.commit('Add a user (#12)', { 'src/main/java/User.java': 'class User {\n  int age = 1;\n}\n' });
    const cause = repo.edit('Double', BUG);
    expect(commits((await originOf(repo, repo.edit(message, REPAIR))).inducing)).toEqual([cause]);
  });

  it('of a merge lies before all the commits that it brings', async () => {
    const repo = new PoolRepository();
    const cause = repo.edit('Double', BUG);
    repo.branch('topic').edit('Try four', { 'count * 2': 'count * 4' });
    repo.edit('Triple', { 'count * 4': 'count * 3' });
    expect(commits((await originOf(repo, repo.checkout('main').merge('topic'))).inducing)).toEqual([cause]);
  });

  it('is empty for a root, a pure change and its merge', async () => {
    const repo = new PoolRepository();
    const pure = repo.branch('topic').edit('Rename', { size: 'used' });
    const merge = repo.checkout('main').merge('topic');
    const bugs = await repo.bugs();
    for (const commit of [repo.root, pure, merge]) {
      expect(await bugs.originOf(commit)).toEqual({ bug: null, inducing: [], candidates: [] });
    }
  });

  it('is the same in the labels', async () => {
    const repo = new PoolRepository();
    repo.edit('Double', BUG);
    const fix = repo.edit('Fix the factor', REPAIR);
    const bugs = await repo.bugs();
    const { inducing } = await bugs.originOf(fix);
    expect(inducing).toHaveLength(1);
    expect(await bugs.fixesAt(fix)).toMatchObject([{ inducing }]);
  });
});
