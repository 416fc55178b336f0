// The commands and JSON fields that other programs rely on.
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { foreshock, json } from './run.ts';
import { CART, shop } from './shop.ts';

const { repo, first, feature, fix, rename, readme, unlock, discount } = shop();
const dir = repo.directory;
const aNumber = expect.any(Number);

describe('changes', () => {
  it('lists added and deleted lines', async () => {
    const [changes] = await json(dir, ['changes', fix.slice(0, 8)]);
    expect(changes).toMatchObject({ commit: fix, base: feature, pure: false, refactorings: [] });
    expect(changes.lines).toEqual([
      { path: CART, line: 22, side: 'added', category: 'Add_Edit' },
      { path: CART, line: 22, side: 'deleted', category: 'Delete_Edit' },
    ]);
  });

  it('names refactorings', async () => {
    const [changes] = await json(dir, ['changes', 'v1.1']);
    expect(changes).toMatchObject({
      commit: rename,
      pure: true,
      refactorings: [{ type: 'Rename Variable', pure: true, oldName: 'best', newName: 'highest' }],
    });
  });

  it('takes a range as each commit, and with --net as one change from the merge base', async () => {
    expect((await json(dir, ['changes', 'main..topic'])).map(({ commit }) => commit)).toEqual([unlock, discount]);
    const net = await json(dir, ['changes', 'main..topic', '--net']);
    expect(net).toMatchObject([{ commit: discount, base: readme, files: [{ path: CART }] }]);
  });

  it('leaves merges out of a range, and compares a named one with its first parent', async () => {
    const merged = shop();
    const merge = merged.repo.merge('topic');
    const range = await json(merged.repo.directory, ['changes', `${merged.later}..${merge}`]);
    expect(range.map(({ commit }) => commit)).toEqual([merged.unlock, merged.discount]);
    expect(await json(merged.repo.directory, ['changes'])).toMatchObject([{ commit: merge, base: merged.later }]);
  });

  it('compares a root commit with nothing', async () => {
    expect(await json(dir, ['changes', first])).toMatchObject([{ base: null, counts: { changed: 19 } }]);
  });
});

describe('risk', () => {
  it('scores each commit of a range', async () => {
    const risks = await json(dir, ['risk', `${first}..${readme}`]);
    expect(risks.map(({ commit }) => commit)).toEqual([feature, fix, rename, readme]);
    for (const risk of risks) expect(risk).toMatchObject({ probability: aNumber, reasons: expect.any(Array) });
    expect(risks[0].probability).toBeGreaterThan(0);
    expect(risks[0].lines[0]).toEqual({ path: CART, line: aNumber, score: aNumber });
    expect(risks[2]).toMatchObject({ probability: 0, level: 'low', pure: true });
    expect(risks[3].level).toBe('not scored');
  });

  it('scores a net change, with its commits', async () => {
    expect(await json(dir, ['risk', '--net', 'main..topic'])).toMatchObject([
      { commit: discount, kind: 'net', commits: [{ commit: unlock }, { commit: discount }] },
    ]);
  });

  it('exits with 1 from the level of --fail-on, and never for a change that is not scored', async () => {
    expect((await foreshock(dir, ['risk', feature, '--fail-on', 'low'])).code).toBe(1);
    expect((await foreshock(dir, ['risk', rename, '--fail-on', 'medium'])).code).toBe(0);
    expect((await foreshock(dir, ['risk', readme, '--fail-on', 'low'])).code).toBe(0);
  });

  it('takes staged and uncommitted work, and writes nothing to the repository', async () => {
    const { repo } = shop({ workTree: true });
    const file = join(repo.directory, CART);
    writeFileSync(file, readFileSync(file, 'utf8').replace('size++', 'size += 2'));
    repo.git('add', '.');
    writeFileSync(file, readFileSync(file, 'utf8').replace('sum = 0', 'sum = 1'));
    const state = () =>
      readdirSync(repo.directory, { recursive: true }).map((path) => [
        path,
        statSync(join(repo.directory, path)).mtimeMs,
      ]);
    const before = state();

    const [staged] = await json(repo.directory, ['risk', '--staged']);
    const [all] = await json(join(repo.directory, 'src'), ['risk', '--uncommitted']);
    expect(staged).toMatchObject({ commit: null, lines: [{ line: 9 }] });
    expect(all.lines.map(({ line }) => line).sort()).toEqual([13, 9]);
    expect(state()).toEqual(before);
  });
});

it('origin names the commit that caused a bug', async () => {
  expect(await json(dir, ['origin', fix])).toMatchObject([
    { fix, inducing: [{ commit: feature, confidence: aNumber }], candidates: [] },
  ]);
  expect((await foreshock(dir, ['origin', fix])).out).toMatch(/Most likely caused by\n.*Find the dearest item/);
  expect((await foreshock(dir, ['origin', rename])).out).toContain('nothing to trace');
});

it("why gives a method's history and rank", async () => {
  const [why] = await json(dir, ['why', `${CART}:22`]);
  expect(why).toMatchObject({ name: 'Cart.dearest()', ranking: { rank: aNumber, of: 3 } });
  expect(why.commits).toMatchObject([
    { commit: rename, change: 'body change', behaviour: false },
    { commit: fix, change: 'body change', fix: true },
    { commit: feature, change: 'introduced', fixedBy: [fix] },
  ]);
  const [earlier] = await json(dir, ['why', 'Cart.java:22:9', 'v1.0', '--no-rank']);
  expect(earlier).toMatchObject({ path: CART, ranking: null, commits: [{ commit: feature, fixedBy: [] }] });
  expect((await foreshock(dir, ['why', 'Cart.java:22'])).out).toContain(
    '3 commits touched it; 2 changed its behaviour',
  );
});

describe('release', () => {
  it('ranks all production code of the latest release', async () => {
    const [release] = await json(dir, ['release']);
    const ranked = { path: CART, name: expect.any(String), size: aNumber, probability: aNumber };
    const scores = { direct: aNumber, maxC: aNumber, sumC: aNumber, combined: aNumber };
    const element = { ...ranked, ...scores, startLine: aNumber, endLine: aNumber };
    expect(release).toMatchObject({
      tag: 'v1.1',
      methods: [element, element, element],
      classes: [element],
      files: [ranked],
    });
    expect(Object.keys(release.files[0])).toEqual(expect.arrayContaining(['breakage', 'surprise']));
    const probabilities = release.methods.map(({ probability }) => probability);
    expect(probabilities).toEqual(probabilities.toSorted((a, b) => b - a));
  });

  it('takes a branch, another previous release and a budget', async () => {
    const [release] = await json(dir, ['release', 'topic', '--previous', 'v1.0', '--budget', '50%']);
    expect(release).toMatchObject({ tag: 'topic', previous: { tag: 'v1.0' } });
    expect(release.readiness.plan.codeShare).toBeLessThanOrEqual(0.5);
  });

  it.each([
    [[], /dearest/],
    [['--readiness'], /dearest|plan/i],
    [['--html'], /^<!doctype html>/i],
    [['--csv'], /^.*probability.*\n/],
    [['--markdown'], /^- \[ \] `Cart/m],
  ])('writes %j', async (flags, pattern) => {
    expect(await foreshock(dir, ['release', 'v1.0', ...flags])).toMatchObject({
      code: 0,
      out: expect.stringMatching(pattern),
    });
  });
});

it('index counts the commits, and adds none twice', async () => {
  expect(await json(dir, ['index', 'topic'])).toMatchObject([{ commits: 7 }]);
  expect(await json(dir, ['index', 'topic'])).toEqual([{ commits: 7, added: 0 }]);
  const { repo } = shop();
  await foreshock(repo.directory, ['index']);
  repo.commit('Add notes', { 'NOTES.md': 'Notes\n' });
  expect((await foreshock(repo.directory, ['index'])).out).toContain('1 of them is new.');
});

it('evaluate says when a history is too short to measure', async () => {
  expect(await json(dir, ['evaluate'])).toMatchObject([{ figures: null, releases: [] }]);
  expect((await foreshock(dir, ['evaluate'])).out).toContain('too few to measure');
});
