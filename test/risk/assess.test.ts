import { describe, expect, it } from 'vitest';
import { openProject } from '../../src/library/project.ts';
import { assessCommit, assessTree } from '../../src/risk/assess.ts';
import { riskContext } from '../../src/risk/context.ts';
import { TestRepository } from '../support/repository.ts';
import { contextAt, path, pullRequest, source, tangle } from './shop.ts';

const repo = new TestRepository();
const price = (line) => source('Price', 'int of(int amount) {', `  ${line}`, '  return total;', '}');
const root = repo.commit('Start', price('int total = amount * 2;'));
const onlyFinal = repo.commit('Use final', price('final int total = amount * 2;'));
const docs = repo.commit('Describe', { 'README.md': 'A shop\n', 'Main.kt': 'fun main() {}\n' });
const small = repo.commit('Triple', price('final int total = amount * 3;'));
const engine = source('Engine', ...[9, 12, 15, 7].flatMap((branches, at) => tangle(`step${at}`, branches, at)));
const large = repo.branch('topic').commit('Implement the engine', engine);
const tweak = repo.commit('Quadruple', price('final int total = amount * 4;'));
const main = repo.checkout('main').commit('Add stock', source('Stock', ...tangle('count', 2)));
const merge = repo.merge('topic');
const huge = repo.commit('Add a table', source('Table', ...Array.from({ length: 1000 }, (_, at) => `int cell${at};`)));
const mixed = repo.commit('Port', { ...price('int total = amount * 4;'), 'Main.kt': 'fun main() { run() }\n' });
const bump = repo.commit('Bump', {
  ...price('final int total = amount * 4;'),
  lib: { mode: 'submodule', content: root },
  conf: { mode: 'link', content: 'prod' },
});

const plain = await contextAt(repo.directory);
const { shipped } = plain;
// The levels start just above the small change, so that retraining the shipped model cannot move either.
const threshold = 1.5 * (await assessCommit(plain, small)).probability;
const scales = { ...shipped.scales, commit: { ...shipped.scales.commit, medium: threshold, high: threshold } };
const context = { ...plain, shipped: { ...shipped, scales } };

describe('a commit', () => {
  it('is clean before any model runs when it is pure', async () => {
    const expected = { pure: true, probability: 0, level: 'low', meaning: null, lines: [], annotations: [] };
    expect(await assessCommit(context, onlyFinal)).toMatchObject(expected);
  });

  it('is not scored without production Java', async () => {
    expect(await assessCommit(context, docs)).toMatchObject({ probability: 0, level: 'not scored', unscoredFiles: 1 });
  });

  it('is not scored when only its code in other languages can change behaviour', async () => {
    const expected = { level: 'not scored', probability: 0 };
    expect(await assessCommit(context, mixed)).toMatchObject({ ...expected, counts: { changed: 2, review: 0 } });
    expect((await pullRequest(context, huge, mixed)).commits).toMatchObject([expected]);
  });

  it('counts a submodule and a link among the files that it does not cover', async () => {
    expect(await assessCommit(context, bump)).toMatchObject({ level: 'not scored', pure: false, unscoredFiles: 2 });
  });

  it('is not scored when the settings ignore its files', async () => {
    const ignoring = riskContext(context.history, context.bugs, { config: { ignore: ['**/Price.java'], tests: [] } });
    const unscored = { probability: 0, level: 'not scored' };
    expect(await assessCommit(ignoring, small)).toMatchObject(unscored);
    expect((await pullRequest(ignoring, docs, small)).commits).toMatchObject([unscored]);
  });

  it('is scored by the shipped model from the very first', async () => {
    const { probability, base, meaning } = await assessCommit(context, root);
    expect(probability).toBeGreaterThan(0);
    expect([base, meaning.source]).toEqual([null, 'shipped']);
  });

  it('gets neither reasons nor annotations at low risk', async () => {
    expect(await assessCommit(context, small)).toMatchObject({ level: 'low', reasons: [], annotations: [] });
  });

  it('gets reasons with real values at high risk, and no annotation for them', async () => {
    const { level, reasons, annotations, lines, probability } = await assessCommit(context, large);
    expect(level).toBe('high');
    expect(reasons.length).toBeLessThanOrEqual(3);
    expect(reasons.map(({ message }) => message).join(' ')).toMatch(/`Engine\.step\d` has \d+ new lines/);
    expect(annotations).toEqual([]);
    expect(lines.reduce((sum, { score }) => sum + score, 0)).toBeCloseTo(probability);
    expect(lines).toEqual(lines.toSorted((a, b) => b.score - a.score));
  });

  it('is never low when it is huge, whatever the model says', async () => {
    const lenient = { ...shipped, scales: { ...scales, commit: { ...scales.commit, medium: 1, high: 1 } } };
    const assessment = await assessCommit({ ...context, shipped: lenient }, huge);
    expect(assessment).toMatchObject({ level: 'medium', reasons: [{ kind: 'spread' }] });
  });

  it('always has a reason when it is not low', async () => {
    const strict = { ...shipped, scales: { ...scales, commit: { ...scales.commit, medium: 0, high: 1 } } };
    expect((await assessCommit({ ...context, shipped: strict }, small)).reasons).toMatchObject([
      { message: 'It adds or edits 1 line of code in 1 file.', place: { path: path('Price'), line: 5 } },
    ]);
  });
});

describe('a net change', () => {
  it('starts at the merge base, and lists the risk that each commit has by itself', async () => {
    const net = await pullRequest(context, main, tweak);
    expect(net).toMatchObject({ kind: 'net', base: small, commit: tweak });
    expect(new Set(net.lines.map((line) => line.path))).toEqual(new Set([path('Engine'), path('Price')]));
    const alone = await Promise.all([large, tweak].map((id) => assessCommit(context, id)));
    expect(net.commits).toMatchObject(alone.map(({ commit, probability, level }) => ({ commit, probability, level })));
  });

  it('is what a merge is scored by', async () => {
    expect((await assessCommit(context, merge)).counts).toEqual((await pullRequest(context, main, tweak)).counts);
  });

  it('of a single commit has the probability of that commit', async () => {
    expect((await pullRequest(context, small, large)).probability).toBe(
      (await assessCommit(context, large)).probability,
    );
  });

  it('is not scored when it is empty', async () => {
    expect(await pullRequest(context, merge, tweak)).toMatchObject({ level: 'not scored', commits: [] });
  });
});

it('scores uncommitted work, and a change with no index', async () => {
  const { tree } = await context.history.repository.commit(large);
  expect(await assessTree(context, small, tree)).toMatchObject({ commit: null, level: 'high' });
  const project = await openProject({ repo: repo.directory });
  const { value } = await project.risk(large, { history: false }).next();
  await project.close();
  expect(value.probability).toBeGreaterThan(threshold);
});
