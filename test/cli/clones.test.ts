import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { openProject } from '../../src/library/project.ts';
import { TestRepository, temporaryDirectory } from '../support/repository.ts';
import { cache, foreshock, json } from './run.ts';
import { CART, shop } from './shop.ts';

afterEach(() => void vi.unstubAllEnvs());

describe("with Git 3's defaults", () => {
  test('a bare repository is read', async () => {
    const { repo, fix, feature } = shop();
    const config = join(temporaryDirectory(), 'config');
    writeFileSync(config, '[safe]\nbareRepository = explicit\n');
    vi.stubEnv('GIT_CONFIG_GLOBAL', config);
    expect(await json(repo.directory, ['origin', fix])).toMatchObject([{ inducing: [{ commit: feature }] }]);
  });

  test('SHA-256 gives the answers that SHA-1 gives', async () => {
    async function answers(hash) {
      const { repo, fix } = shop({ hash });
      const commands = [
        ['changes', 'v1.0..topic'],
        ['risk', '--net', 'main..topic'],
        ['origin', fix],
        ['why', `${CART}:20`],
        ['release'],
      ];
      const results: unknown[] = [];
      for (const command of commands) results.push(await json(repo.directory, command));
      const project = await openProject({ repo: repo.directory, cache });
      results.push(await project.index([fix, repo.head, 'topic']).finally(() => project.close()));
      return JSON.stringify(results).replace(/\b[0-9a-f]{8,64}\b/g, 'id');
    }
    expect(await answers('sha256')).toBe(await answers('sha1'));
  });
});

test('a file in Git LFS is not scored', async () => {
  const { repo } = shop();
  const pointer = (digit) => `version https://git-lfs.github.com/spec/v1\noid sha256:${digit.repeat(64)}\nsize 900\n`;
  const start = repo.head;
  repo.commit('Move the cart to LFS', { [CART]: pointer('1') });
  repo.commit('Rewrite the cart', { [CART]: pointer('2') });
  const unread = { level: 'not scored', pure: false, gaps: [{ path: CART, reason: 'missing' }] };
  expect(await json(repo.directory, ['risk', `${start}..HEAD`])).toMatchObject([unread, unread]);
  expect((await foreshock(repo.directory, ['risk'])).out).toContain('could not be analysed');
  for (const command of [
    ['origin', 'HEAD'],
    ['why', `${CART}:2`],
  ]) {
    expect(await foreshock(repo.directory, command)).toMatchObject({
      code: 2,
      err: expect.stringContaining('Git LFS'),
    });
  }
});

function clone(repo, ...options) {
  const directory = temporaryDirectory();
  repo.git('config', 'uploadpack.allowFilter', 'true');
  repo.git('clone', '--quiet', ...options, pathToFileURL(repo.directory).href, directory);
  return directory;
}

describe('the configuration', () => {
  const { repo, fix } = shop();
  repo.commit('Configure', { '.github/foreshock.yml': 'ignore: ["**/Cart.java"]\n' });
  const toReview = async (directory) => (await json(directory, ['changes', fix]))[0].counts.review;

  test.each(['--sparse', '--no-checkout'])('is read in a clone made with %s', async (option) => {
    expect(await toReview(clone(repo, option))).toBe(0);
  });

  test('is not read once it is deleted from the work tree', async () => {
    const directory = clone(repo);
    rmSync(join(directory, '.github'), { recursive: true });
    expect(await toReview(directory)).toBe(2);
  });

  test.each(['--sparse', '--bare'])('is not passed over when a blobless %s clone lacks it', async (option) => {
    const result = await foreshock(clone(repo, option, '--filter=blob:none'), ['changes']);
    expect(result).toMatchObject({
      code: 2,
      err: expect.stringContaining('lacks the content of .github/foreshock.yml'),
    });
  });
});

describe('a partial clone', () => {
  const { repo, fix } = shop();
  const FROM_HISTORY = [['release'], ['release', '--readiness'], ['origin', fix], ['why', `${CART}:20`], ['evaluate']];

  test.each([['--filter=blob:none'], ['--filter=blob:none', '--bare'], ['--filter=tree:0']])(
    'is refused where the answer is made of what it lacks: %s %s',
    async (...options) => {
      const directory = clone(repo, ...options);
      for (const command of FROM_HISTORY) {
        const refusal = { code: 2, out: '', err: expect.stringMatching(/This clone lacks.*\n.*without --filter/) };
        expect(await foreshock(directory, command)).toMatchObject(refusal);
      }
    },
  );

  test('still says which files of a change it could not score', async () => {
    const [risk] = await json(clone(repo, '--filter=blob:none'), ['risk', fix]);
    expect(risk).toMatchObject({ level: 'not scored', gaps: [{ path: CART, reason: 'missing' }] });
  });

  test('ranks a release unless it lacks a file of that release', async () => {
    const long = new TestRepository();
    const edit = (n, padding = '') =>
      long.commit('Edit', { 'A.java': `class A {\n  int a() { return ${n}; }\n}\n${padding}` });
    for (let n = 0; n < 30; n++) edit(n);
    long.tag('v1.0');
    edit(30, '//\n'.repeat(1000));
    long.tag('v1.1');
    long.commit('Add B', { 'B.java': 'class B {}\n' });
    long.tag('v1.2');
    long.commit('Add C', { 'C.java': 'class C {}\n' });
    long.commit('Prepare the release', { 'version.txt': '1.3\n' });
    long.tag('v1.3');
    const directory = clone(long, '--bare', '--filter=blob:limit=1k');
    expect(await json(directory, ['release', 'v1.0'])).toMatchObject([{ methods: [{ name: 'A.a()' }] }]);
    expect((await foreshock(directory, ['release', 'v1.2', '--previous', 'v1.0'])).err).toContain(
      '1 of the 2 commits in this release',
    );
    expect(await json(directory, ['release', 'v1.3'])).toMatchObject([{ previous: { tag: 'v1.2' } }]);
  });
});

test('why finds a path in either form of Unicode', async () => {
  for (const [stored, typed] of [
    ['NFC', 'NFD'],
    ['NFD', 'NFC'],
  ]) {
    const repo = new TestRepository();
    const path = 'src/café/Menü.java';
    repo.commit('Add', { [path.normalize(stored)]: 'class Menu {\n  void show() {}\n}\n' });
    for (const place of [path, 'Menü.java', `/home/ada/${path}`]) {
      const found = await json(repo.directory, ['why', `${place.normalize(typed)}:2`, '--no-rank']);
      expect(found).toMatchObject([{ name: 'Menu.show()', path: path.normalize(stored) }]);
    }
  }
});
