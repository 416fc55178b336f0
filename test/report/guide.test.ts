import { describe, expect, it, onTestFinished } from 'vitest';
import { openProject } from '../../src/library/project.ts';
import { renderCheck } from '../../src/report/check.ts';
import { path, source, tangle } from '../risk/shop.ts';
import { TestRepository } from '../support/repository.ts';
import { REPOSITORY } from './sample.ts';

const repo = new TestRepository();
const price = (name, ...more) => source('Price', `private int ${name}() { return 2; }`, ...more);
const cart = (...lines) => source('Cart', 'int total(int sum) {', ...lines, '  return sum;', '}');
const STEPS = Array.from({ length: 12 }, (_, at) => `  sum += ${at};`);
const settings = (size) => ({ 'src/main/resources/application.properties': `pool.size=${size}\n` });
const text = (files) => Object.values(files)[0];
const start = repo.commit('Start', { ...price('two'), ...cart(...STEPS), ...source('Old'), ...settings(1) });

async function riskOf(commit) {
  const project = await openProject({ repo: repo.directory });
  onTestFinished(() => project.close());
  return (await project.risk(commit, { history: false }).next()).value;
}

let branches = 0;
async function check(files, gate = {}) {
  const commit = repo.checkout('main').branch(`topic${branches++}`).commit('Change', files);
  const risk = await riskOf(commit);
  return { risk, ...renderCheck(risk, { repositoryUrl: REPOSITORY, ...gate }) };
}

const SOUNDS_SAFE = /low risk|nothing here|no production|none needs|read \*\*0/i;

it('gives the lines to read, deleted ones where they were, and what can be skipped', async () => {
  const steps = STEPS.with(0, '  sum -= 1;').toSpliced(10, 1);
  const { risk, summary } = await check({
    ...cart(...steps),
    ...price('pair'),
    [path('Old')]: null,
    'README.md': 'A\n',
  });
  expect(Object.fromEntries(risk.guide.map(({ path, reason }) => [path, reason]))).toEqual({
    [path('Cart')]: 'edited',
    [path('Old')]: 'edited',
    [path('Price')]: 'refactoring',
    'README.md': 'documentation',
  });
  expect(summary).toMatch(/`Cart.java` \[5\]\(\S+#L5\), \[15\]\(\S+#L15\)/);
  expect(summary).toContain(`[\`Old.java\`](${REPOSITORY}/blob/${start}/${path('Old')}): deleted`);
  expect(summary).toMatch(/\*\*Skip\*\* 3 Java lines, and all of 2 files.*1 renamed method.*documentation/);
});

describe('a change that is not pure and has no line to read', () => {
  it.each([
    [
      'a class that leaves what is shipped',
      { [path('Cart')]: null, 'src/test/java/shop/Cart.java': text(cart(...STEPS)) },
      /Cart.java.*moved from `src\/main/,
    ],
    ['a submodule', { lib: { mode: 'submodule', content: start } }, /`lib`.*a submodule, so read the commits/],
    ['a setting beside a rename', { ...price('pair'), ...settings(2) }, /<sub>In brief: .*pool\.size/],
    ['the settings of CI', { '.github/workflows/ci.yml': 'on: push\n' }, /^\*\*Changes `ci.yml`/],
  ])('says what to look at: %s', async (_, files, expected) => {
    const { risk, title, summary, conclusion } = await check(files);
    expect([risk.pure, risk.counts.review, conclusion]).toEqual([false, 0, 'neutral']);
    expect(summary).toMatch(expected);
    expect(title + summary).not.toMatch(SOUNDS_SAFE);
  });

  it('has its first fact as the title', async () => {
    expect((await check(settings(2))).title).toContain('pool.size');
  });
});

it('a low level is no success while it leaves a setting out', async () => {
  const edit = cart(...STEPS.with(0, '  sum -= 1;'));
  expect((await check(edit)).conclusion).toBe('success');
  expect(await check({ ...edit, ...settings(2) })).toMatchObject({
    conclusion: 'neutral',
    title: expect.stringMatching(/^Low risk in the Java: .* of Java changes.*also changes configuration$/),
  });
});

it('a low level does not lead where most of a change is not Java', async () => {
  const edit = cart(...STEPS.with(0, '  sum -= 1;'));
  const files = (folder, extension) =>
    Object.fromEntries(['a', 'b', 'c'].map((name) => [`${folder}/${name}.${extension}`, `val ${name} = 1\n`]));
  for (const others of [files('src/main/kotlin', 'kt'), files('src/main/resources/templates', 'html')]) {
    const { title, summary, conclusion } = await check({ ...edit, ...others });
    expect([title, conclusion]).toEqual([expect.stringMatching(/^Mostly not scored; the Java alone/), 'neutral']);
    expect(summary).toMatch(/^\*\*Mostly not scored/);
  }
  expect((await check({ ...edit, ...files('docs', 'md') })).title).toMatch(/^Low risk: /);
  expect((await check({ ...edit, ...files('src/test/resources', 'json') })).title).toMatch(/^Low risk: /);
});

describe('Java that a change marks as generated', () => {
  const gate = { failAbove: 0 };
  const edit = source('Cart', ...tangle('total', 4));
  const notice = (files) => ({ [Object.keys(files)[0]]: `// @generated\n${text(files)}` });

  it.each([
    ['a notice', notice(edit)],
    ['a notice in a new file', notice(source('Engine', ...tangle('run', 4)))],
    ['an attribute', { ...edit, '.gitattributes': 'Cart.java linguist-generated\n' }],
    ['its folder', { [path('Cart')]: null, 'generated/shop/Cart.java': text(cart(...STEPS, '  sum++;')) }],
  ])('passes no gate by %s', async (_, files) => {
    const { risk, conclusion, summary } = await check(files, gate);
    expect([risk.probability, conclusion]).toEqual([0, 'failure']);
    expect(summary).toMatch(/fails because.*marks as generated/);
    expect(renderCheck(risk, { failAbove: 1 }).conclusion).toBe('neutral');
  });

  it('passes once the mark is in the base', async () => {
    const marked = repo.checkout('main').branch('marked');
    marked.commit('Mark', { ...notice(price('two')), '.gitattributes': 'Cart.java linguist-generated\n' });
    const commit = marked.commit('Generate', { ...edit, ...notice(price('two', 'int other;')) });
    const value = await riskOf(commit);
    expect([value.newlyGenerated, renderCheck(value, gate).conclusion]).toEqual([null, 'neutral']);
  });
});
