import { describe, expect, it, vi } from 'vitest';
import { commits, POOL, PoolRepository, record, seconds } from './pool.ts';

const BORROW = { 'size += count': 'size += count + 1' };
const RELEASE = { 'size -= count': 'size -= count + 1' };
const LIMIT = { 'limit = 8': 'limit = 9' };

function changelog(...lines) {
  return { 'CHANGELOG.md': `${lines.join('\n')}\n` };
}

describe('fixes from messages', () => {
  it('must change production behaviour', async () => {
    const repo = new PoolRepository();
    repo.edit('Fix the leak', { '  int borrow': '  /** Takes some. */\n  int borrow' });
    repo.edit('Fix the name', { 'check(': 'verify(' });
    repo.commit('Fix the race', { 'src/test/java/PoolTest.java': 'class PoolTest { int x = 1; }\n' });
    repo.edit('Fix typo', LIMIT);
    repo.edit('Fix the count', RELEASE, {}, { author: 'dependabot[bot] <1+dependabot[bot]@users.noreply.github.com>' });
    const fix = repo.edit('Fix the count', BORROW);
    expect(await (await repo.bugs()).fixesAt(fix)).toMatchObject([{ commit: fix, source: 'message', bug: null }]);
  });

  it("are doubtful when only a squash's list of steps sounds like one, and its number is no bug", async () => {
    const repo = new PoolRepository();
    const squash = repo.edit('Prune idle leases (#5)\n\n* Fixed bug with pruning too early', BORROW);
    const bugs = await repo.bugs();
    expect((await bugs.fixesAt(squash))[0].certainty).toBeLessThan(0.7);
    expect((await bugs.originOf(squash)).bug).toBeNull();
  });

  it('are doubtful when only the description sounds like one, and keep the Jira key', async () => {
    const repo = new PoolRepository();
    const description = `\n\n${'The old code may cause a leak and fails when idle. '.repeat(10)}\n\nCloses #919 from ada/topic`;
    repo.edit(`POOL-1: Lease counting${description}`, BORROW);
    repo.edit(`POOL-2: Fix the limit${description}`, LIMIT);
    const [feature, fix] = await (await repo.bugs()).fixesAt(repo.head);
    expect([feature.bug.key, fix.bug.key]).toEqual(['POOL-1', 'POOL-2']);
    expect(feature.certainty).toBeLessThan(0.7);
    expect(fix.certainty).toBeGreaterThan(0.9);
  });

  it('leave out ignored paths', async () => {
    const repo = new PoolRepository();
    const fix = repo.edit('Fix the count', BORROW);
    expect(await (await repo.bugs()).fixesAt(fix)).toHaveLength(1);
    expect(await (await repo.bugs({ config: { ignore: ['src/main'], tests: [] } })).fixesAt(fix)).toEqual([]);
  });

  it('label a method and its class, and for a field the class alone', async () => {
    const repo = new PoolRepository();
    repo.edit('Fix the count', BORROW);
    repo.edit('Fix the limit', LIMIT);
    const { history, fixesAt } = await repo.bugs();
    const file = (await history.at(repo.root)).file(POOL);
    const pool = { files: [file.id], classes: [file.elementId('Pool')] };
    expect(await fixesAt(repo.head)).toMatchObject([
      { ...pool, methods: [file.elementId('Pool#borrow(int)')] },
      { ...pool, methods: [] },
    ]);
  });

  it('are connected with their cherry-picks, but never seen from another branch', async () => {
    const repo = new PoolRepository();
    const fix = repo.edit('Fix the count', BORROW);
    const picked = repo.branch('1.x', repo.root).edit('Fix the count on 1.x', BORROW);
    const { fixesAt, fixesBy } = await repo.bugs();
    expect(await fixesAt(fix)).toMatchObject([{ commit: fix, related: [] }]);
    expect((await fixesBy([fix, picked], Infinity)).find(({ commit }) => commit === fix).related).toEqual([picked]);
    expect(commits(await fixesBy([fix, picked], seconds('2020-01-02T13:00Z')))).toEqual([fix]);
  });

  it('are traced once, and read from the index afterwards', async () => {
    const repo = new PoolRepository();
    const first = repo.edit('Fix the count', BORROW);
    const known = await (await repo.bugs()).fixesAt(first);
    const second = repo.edit('Fix the limit', LIMIT);
    const { history, fixesAt } = await repo.bugs();
    const traced = vi.spyOn(history, 'record');
    expect((await fixesAt(second)).slice(0, 1)).toEqual(known);
    expect(traced.mock.calls).toEqual([[second]]);
  });
});

describe('fixes from a changelog', () => {
  it('are known only from the commit that lists them', async () => {
    const repo = new PoolRepository();
    const fix = repo.edit('Count one more (#7)', BORROW);
    const between = repo.edit('Raise the limit', LIMIT);
    repo.commit('Write the notes', changelog('### Fixed', '- The count (#7)'), { date: '2020-06-01' });
    repo.commit('Write more', changelog('### Fixed', '- The count, at last (#7)'));
    const { fixesAt, fixesBy } = await repo.bugs();
    expect(await fixesAt(repo.head)).toMatchObject([
      { commit: fix, source: 'changelog', certainty: 1, knownAt: seconds('2020-06-01'), bug: { key: '#7' } },
    ]);
    expect(await fixesAt(between)).toEqual([]);
    expect(await fixesBy([repo.head], seconds('2020-05-31'))).toEqual([]);
  });

  it.each([
    ['archived under another name', (text) => ({ 'CHANGELOG.md': null, 'old-notes.txt': text })],
    ['moved', (text) => ({ 'CHANGELOG.md': null, 'docs/Changes.md': text })],
    ['emptied for the next release', () => changelog('### Fixed', '- #20')],
  ])('stay known, with their dates, when it is %s', async (_, files) => {
    const repo = new PoolRepository();
    const own = repo.edit('Count one more', BORROW, changelog('### Fixed', '- #7'));
    const listed = repo.edit('Count one less (#8)', RELEASE);
    repo.edit('Fix the size at nine (#9)', LIMIT);
    repo.commit('Write the notes', changelog('### Fixed', '- #7', '- #8', '### Added', '- #9'));
    const before = await (await repo.bugs()).fixesAt(repo.head);
    expect(commits(before)).toEqual([own, listed]);
    repo.commit('Start anew', files(repo.read('CHANGELOG.md')), { date: '2021-01-01' });
    expect(await (await repo.bugs()).fixesAt(repo.head)).toEqual(before);
  });

  it('do not include an entry that was corrected, or one in a folder of that name', async () => {
    const repo = new PoolRepository();
    repo.edit('Count one more (#7)', BORROW);
    repo.commit('Write the notes', { ...changelog('### Fixed', '- #7'), 'news/old.md': '### Fixed\n- #7\n' });
    repo.commit('Correct the number', { ...changelog('### Fixed', '- #17'), 'news/old.md': null });
    expect(await (await repo.bugs()).fixesAt(repo.head)).toEqual([]);
  });

  it('overrule a message', async () => {
    const repo = new PoolRepository();
    const early = repo.edit('POOL-1: fix the size at nine', LIMIT);
    repo.commit('Write the notes', changelog('### Added', '- POOL-1'));
    const { fixesAt, fixesBy } = await repo.bugs();
    expect(await fixesAt(early)).toHaveLength(1);
    expect(await fixesBy([early], Infinity)).toHaveLength(1);
    expect(await fixesAt(repo.head)).toEqual([]);
  });

  it('include a commit that writes its own entry, and the commits of a merged pull request', async () => {
    const repo = new PoolRepository();
    const own = repo.edit('Count one more', BORROW, changelog('### Fixed', '- POOL-1'));
    const branched = repo.branch('topic').edit('Count one less', RELEASE);
    repo.checkout('main').merge('topic', {}, { message: 'Merge pull request #8 from ada/topic' });
    repo.commit('Write the notes', changelog('### Fixed', '- POOL-1', '- #8'));
    expect(commits(await (await repo.bugs()).fixesAt(repo.head))).toEqual([own, branched]);
  });
});

describe('fixes from a tracker', () => {
  it('overrule messages, and carry the report', async () => {
    const repo = new PoolRepository();
    const fix = repo.edit('POOL-1 Add one', BORROW);
    repo.edit('POOL-2 Fix the limit', LIMIT);
    repo.edit('POOL-3 Fix the release', RELEASE);
    const reported = seconds('2020-01-01T18:00Z');
    const records = [
      record('POOL-1', { severity: 'blocker', reported, affectedVersions: ['1.0'] }),
      record('POOL-2', { bug: false }),
      record('POOL-3', { state: 'rejected' }),
    ];
    expect(await (await repo.bugs({ records })).fixesAt(repo.head)).toMatchObject([
      { commit: fix, source: 'tracker', bug: { severity: 'blocker', reportedAt: reported, affectedVersions: ['1.0'] } },
    ]);
  });

  it("follow a pull request's closing reference", async () => {
    const repo = new PoolRepository();
    repo.edit('Add one (#8)', BORROW);
    const records = [record('#7'), record('#8', { bug: null, closes: ['#7'] })];
    expect(await (await repo.bugs({ records })).fixesAt(repo.head)).toMatchObject([{ bug: { key: '#7' } }]);
  });

  it('use no report or rejection from the future', async () => {
    const repo = new PoolRepository();
    const unreported = repo.edit('POOL-1 Add one', BORROW);
    const rejected = repo.edit('POOL-2 Add two', LIMIT);
    const late = repo.commit('Later', {}, { date: '2021-01-01' });
    const june = seconds('2020-06-01');
    const records = [record('POOL-1', { reported: june }), record('POOL-2', { state: 'rejected', resolved: june })];
    const { fixesAt } = await repo.bugs({ records });
    expect(commits(await fixesAt(rejected))).toEqual([rejected]);
    expect(await fixesAt(late)).toMatchObject([{ commit: unreported, knownAt: june }]);
  });

  it('need a plain message for an issue that an export of bugs skips', async () => {
    const repo = new PoolRepository();
    repo.edit('POOL-1 Lease counting', BORROW);
    const fix = repo.edit('POOL-2 Fix a deadlock', LIMIT);
    expect(await (await repo.bugs()).fixesAt(fix)).toHaveLength(2);
    expect(commits(await (await repo.bugs({ records: [record('POOL-3')] })).fixesAt(fix))).toEqual([fix]);
  });
});
