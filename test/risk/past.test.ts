import fc from 'fast-check';
import { expect, it } from 'vitest';
import { PastCursor } from '../../src/history/evidence/past.ts';
import { FEATURE_GROUPS, featuresOf } from '../../src/risk/features/features.ts';
import { commitSubject } from '../../src/risk/indexed-subject.ts';
import { landingsOf } from '../../src/risk/model/landings.ts';
import { EXPLAINERS } from '../../src/risk/reasons/reasons.ts';
import { TestRepository } from '../support/repository.ts';
import { contextAt, path, source } from './shop.ts';

const fields = (name, count) =>
  source(name, ...Array.from({ length: count }, (_, at) => `int ${name.toLowerCase()}${at};`));
const grace = 'Grace Hopper <grace@example.com>';
const repo = new TestRepository();
const root = repo.commit('Start', { ...fields('A', 1), ...fields('B', 1), ...fields('C', 1) }, { date: '2018-06-01' });
const side = [repo.branch('side').commit('More B', fields('B', 2), { author: grace, date: '2020-01-01' })];
const onMain = repo.checkout('main').commit('More A', fields('A', 2), { date: '2020-01-03' });
repo.checkout('side').merge('main');
side.push(repo.commit('More B again', fields('B', 3), { author: grace, date: '2020-01-05' }));
const merge = repo.checkout('main').merge('side');
const wide = repo.commit(
  'Fix crash in all',
  { ...fields('A', 32), ...fields('B', 23), ...fields('C', 11) },
  { date: '2020-01-11' },
);
const sameSitting = repo.commit('More C', fields('C', 12), { date: '2020-01-11T00:10Z' });
const longer = repo.read(path('B')).replace('int b0;', 'long b0;').replace('int b1;', 'long b1;');
const retyped = repo.commit('Widen', { [path('B')]: longer }, { date: '2020-03-02' });

const context = await contextAt(repo.directory);
const { history } = context;
await history.index([repo.head]);

it('holds exactly the ancestors of a commit, wherever it was before', () => {
  const cursor = new PastCursor(history);
  const property = fc.property(fc.constantFrom(...history.commits), ({ id }) => {
    const expected = history.ancestry(id).commits.filter(({ parents }) => parents.length < 2);
    const past = cursor.moveTo(id);
    expect(past.commits.map(({ commit }) => commit)).toEqual(expected);
    expect(past.ofAuthor('grace@example.com')).toHaveLength(expected.filter((each) => side.includes(each.id)).length);
    for (const file of history.touches(root).files) {
      const touching = expected.filter((each) => history.touches(each.id).files.some(({ id }) => id === file.id));
      expect(past.ofFile(file.id).map(({ commit }) => commit)).toEqual(touching);
    }
  });
  fc.assert(property, { seed: 1 });
});

it("computes Kamei's 14 features", async () => {
  const features = FEATURE_GROUPS.kamei(await commitSubject(context, history.commit(wide)));
  expect(features).toEqual({
    ...{ ns: 1, nd: 1, nf: 3, entropy: expect.closeTo(1.46), la: 60, ld: 0, lt: 18, fix: 1 },
    ...{ ndev: 2, age: expect.closeTo((8 + 6 + 589) / 3), nuc: 3, exp: 2, rexp: 1.5, sexp: 2 },
  });
});

it("computes the CAT paper's 66 metrics", async () => {
  const features = FEATURE_GROUPS.refactoringAware(await commitSubject(context, history.commit(wide)));
  expect(Object.keys(features)).toHaveLength(66);
  expect(features).toMatchObject({ 'lines.Add': 60, 'class.updated': 3, 'class.Add': 20, 'method.added': 0 });
});

it('knows how long the edited lines had stood, and who wrote them', async () => {
  expect(FEATURE_GROUPS.age(await commitSubject(context, history.commit(retyped)))).toMatchObject({
    lineAge: expect.closeTo((Math.log1p(640) + Math.log1p(61)) / 2),
    settledLines: 1,
    othersLines: 0.5,
  });
});

it('splits a history into merged branches and sittings', () => {
  const landings = landingsOf(history, repo.head).map(({ commits, onto }) => [onto, ...commits.map(({ id }) => id)]);
  expect(landings).toEqual([
    [root, onMain],
    [onMain, ...side],
    [merge, wide, sameSitting],
    [sameSitting, retyped],
  ]);
});

it('computes every feature that the shipped model and the reasons name', async () => {
  const names = Object.keys(featuresOf(await commitSubject(context, history.commit(wide))));
  expect(names).toEqual(context.shipped.columns);
  expect(names).toEqual(expect.arrayContaining(EXPLAINERS.flatMap(({ features }) => features)));
});
