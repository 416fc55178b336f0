import { afterAll, expect, it } from 'vitest';
import { openProject, parseConfig, UserError } from '../../src/library/index.ts';
import { CART, shop } from '../cli/shop.ts';
import { temporaryDirectory } from '../support/repository.ts';

const { repo, unlock, discount, fix, feature, readme } = shop();
const notices: string[] = [];
const project = await openProject({
  repo: repo.directory,
  cache: temporaryDirectory(),
  onNotice: (notice) => notices.push(notice),
});
afterAll(() => project.close());

it('scores a pull request without building an index, when asked to', async () => {
  const risk = await project.pullRequest('main', 'topic', { history: false });
  expect(risk.probability).toBeGreaterThan(0);
  expect(risk.commits.map(({ commit }) => commit)).toEqual([unlock, discount]);
  expect(await project.unindexed(['main', 'topic'])).toBe(8);
});

it('builds no index for a commit without Java', async () => {
  expect((await project.risk(readme).next()).value.level).toBe('not scored');
  expect(await project.unindexed(['main', 'topic'])).toBe(8);
});

it('answers calls that overlap', async () => {
  const [risk, origin, release] = await Promise.all([
    project.pullRequest('main', 'topic'),
    project.origin(fix),
    project.release(),
  ]);
  expect([risk.commit, origin.inducing[0].commit, release.tag]).toEqual([discount, feature, 'v1.1']);
});

it('leaves out dismissed warnings', async () => {
  const { warnings } = await project.pullRequest('main', 'topic');
  expect(warnings).not.toEqual([]);
  expect((await project.pullRequest('main', 'topic', { dismissed: warnings.map(({ id }) => id) })).warnings).toEqual(
    [],
  );
});

it('sees commits and tags that arrive while it is open', async () => {
  await project.index();
  const next = repo.commit('Count from one', { [CART]: repo.read(CART)!.replace('sum = 0', 'sum = 1') });
  repo.tag('v1.2').git('rev-parse', 'v1.2');
  expect(await project.release()).toMatchObject({ tag: 'v1.2', commit: next });
});

it('follows a new configuration', async () => {
  project.configure({ config: parseConfig('maxAnnotations: 0') });
  expect((await project.pullRequest('main', 'topic')).annotations).toEqual([]);
  project.configure({ config: parseConfig('ignore: [src/main/java/shop]') });
  expect((await project.pullRequest('main', 'topic')).level).toBe('not scored');
  expect((await project.pullRequest('main', 'topic', { history: false })).level).toBe('not scored');
  expect((await project.changes(discount).next()).value.counts).toMatchObject({ review: 0 });
});

it('says so when the tracker cannot be read, and goes on', async () => {
  project.configure({ config: parseConfig('tracker: {type: export, file: absent.csv}') });
  expect((await project.origin(fix)).inducing).toHaveLength(1);
  expect(notices).toEqual([expect.stringMatching(/absent.csv.*commit messages/)]);
});

it('traces a merge by the one change of behaviour that it brings', async () => {
  project.configure({});
  repo.branch('hotfix').commit('Fix the total', {
    [CART]: repo.read(CART)!.replace('i < size; i++) {\n            h', 'i < size - 1; i++) {\n            h'),
  });
  const merge = repo.checkout('main').merge('hotfix');
  repo.git('rev-parse', merge);
  const traced = await project.origin(merge);
  expect([traced.fix, traced.inducing[0].commit]).toEqual([merge, feature]);
  expect(notices.at(-1)).toContain('This is a merge');
});

it('throws errors with a code and advice', async () => {
  const error = await project.origin('nowhere').catch((error) => error);
  expect(error).toBeInstanceOf(UserError);
  expect(error).toMatchObject({ code: 'unknown-revision', advice: expect.any(String) });
});

it.each([{ budget: 20 }, { budget: Number.NaN }, { top: 0 }])('refuses a test plan with %o', async (options) => {
  await expect(project.readiness('v1.1', options)).rejects.toMatchObject({ code: 'invalid-option' });
});

it.each([
  ['https://user:secret@github.com/acme/shop.git', 'https://github.com/acme/shop'],
  ['git@github.com:acme/shop.js', 'https://github.com/acme/shop.js'],
  ['ssh://git@github.acme.example:2222/acme/shop.git/', 'https://github.acme.example/acme/shop'],
  ['https://gitlab.acme.example:8443/acme/shop.git', 'https://gitlab.acme.example:8443/acme/shop'],
  ['ssh://git@ssh.github.com:443/acme/shop.git', 'https://github.com/acme/shop'],
  ['git@github.com-work:acme/shop.git', 'https://github.com/acme/shop'],
  ['https://gitbox.example/repos/shop.git', null],
  ['/srv/github.com/acme/shop', null],
])('links the remote %s to %s', async (remote, address) => {
  repo.git('config', 'remote.origin.url', remote);
  expect(await project.webAddress()).toBe(address);
});

it('proves the tests of an indexed commit too, though the index does not', async () => {
  const { repo } = shop();
  const TEST = 'src/test/java/shop/CartTest.java';
  const base = repo.commit('Test the cart', {
    [TEST]:
      'package shop;\n\nclass CartTest {\n  int run() {\n    int sum = new Cart().total();\n    return sum;\n  }\n}\n',
  });
  const renamed = (path) => ({ [path]: repo.read(path).replaceAll('sum', 'amount') });
  const rename = repo.commit('Rename', { ...renamed(CART), ...renamed(TEST) });
  repo.commit('Add notes', { 'NOTES.md': 'x\n' });
  const own = await openProject({ repo: repo.directory, cache: temporaryDirectory() });
  try {
    const proven = { commit: rename, pure: true, level: 'low' };
    expect((await own.risk(rename).next()).value).toMatchObject(proven);
    for (const head of [rename, 'HEAD']) expect((await own.pullRequest(base, head)).commits[0]).toMatchObject(proven);
  } finally {
    await own.close();
  }
});
