import { execFileSync } from 'node:child_process';
import { Writable } from 'node:stream';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { TestRepository, temporaryDirectory } from '../support/repository.ts';
import { foreshock, json } from './run.ts';
import { CART, shop } from './shop.ts';

const { repo, feature } = shop();
const dir = repo.directory;
const COMMANDS = [
  ['changes'],
  ['risk'],
  ['origin', 'HEAD'],
  ['why', `${CART}:8`],
  ['release'],
  ['evaluate'],
  ['index'],
];

async function refusal(directory: string, args: string[]) {
  const { code, out, err } = await foreshock(directory, args);
  expect({ code, out }).toEqual({ code: 2, out: '' });
  expect(err).not.toMatch(/^\s+at /m);
  return err;
}

function shallowClone(depth: number) {
  const clone = temporaryDirectory();
  execFileSync('git', ['clone', '--quiet', `--depth=${depth}`, pathToFileURL(dir).href, clone]);
  return clone;
}

describe.each(COMMANDS)('%s', (...args) => {
  it('refuses a folder that is no repository', async () => {
    expect(await refusal(temporaryDirectory(), args)).toMatch(/not a git repository.*\n.*--repo/);
  });

  it('refuses an empty repository', async () => {
    for (const workTree of [false, true]) {
      expect(await refusal(new TestRepository({ workTree }).directory, args)).toMatch(/no commits yet.*\nCommit/);
    }
  });

  it('refuses an unknown revision', async () => {
    const named = args[0] === 'origin' ? ['origin', 'nowhere'] : [...args, 'nowhere'];
    expect(await refusal(dir, named)).toMatch(/"nowhere" names no commit.*\nCheck the spelling/);
  });
});

it('says that it reads only Java', async () => {
  const python = new TestRepository();
  python.commit('Start', { 'main.py': 'print(1)\n' });
  expect(await refusal(python.directory, ['release'])).toMatch(/no production Java.*\n.*Java only/);
  for (const command of ['changes', 'risk', 'index', 'evaluate']) {
    const result = await foreshock(python.directory, [command]);
    expect(result).toMatchObject({ code: 0, err: expect.stringMatching(/no Java files.*--repo/) });
  }
});

it('judges HEAD where there are no tags, and says so', async () => {
  const untagged = new TestRepository();
  untagged.commit('Start', { [CART]: repo.read(CART)! });
  expect((await foreshock(untagged.directory, ['release'])).out).toMatch(/No tag names a release[\s\S]*git tag/);
});

describe('a shallow clone', () => {
  it('cannot say what its oldest commit changed', async () => {
    const clone = shallowClone(1);
    expect(await refusal(clone, ['changes'])).toMatch(/shallow.*\n.*--unshallow/);
    expect(await refusal(clone, ['risk'])).toMatch(/shallow.*\n.*--unshallow/);
    expect(await refusal(clone, ['origin', 'HEAD'])).toMatch(/shallow.*\n.*--unshallow/);
  });

  it('otherwise gets an answer, and is told what is missing', async () => {
    const clone = shallowClone(2);
    expect(await foreshock(clone, ['risk'])).toMatchObject({ code: 0, err: expect.stringContaining('--unshallow') });
    expect((await foreshock(clone, ['release'])).out).toContain('--unshallow');
    expect((await json(clone, ['release']))[0].methods).toHaveLength(3);
  });
});

it.each([
  [['why', 'Cart.java'], /path and a line/],
  [['why', 'Nothing.java:3'], /no file Nothing.java/],
  [['why', 'Cart.java:900'], /not inside a class/],
  [['risk', '--fail-on', 'dire'], /low, medium, high/],
  [['risk', '--sarif', '--json'], /cannot be used with/],
  [['risk', '--staged'], /no work tree/],
  [['risk', '--staged', 'main'], /Name no revisions/],
  [['risk', '--bugs', 'absent.csv'], /Cannot read absent.csv/],
  [['release', '--top', '0'], /whole number/],
  [['release', '--budget', '0.2'], /percentage/],
  [['serve'], /`serve` does not take --repo/],
  [['doctor'], /`doctor` does not take --repo/],
  [['demo'], /`demo` does not take --cache/],
  [['chnages'], /Did you mean changes/],
])('explains %j', async (args, pattern) => {
  expect(await refusal(dir, args)).toMatch(pattern);
});

it('says that a range is the wrong way round', async () => {
  const result = await foreshock(dir, ['changes', 'v1.1..v1.0']);
  expect(result).toMatchObject({ code: 0, out: '', err: expect.stringContaining('older revision comes first') });
});

it('names the line of a mistake in the configuration', async () => {
  const { repo } = shop();
  repo.commit('Configure', { '.github/foreshock.yml': '\ufeff# Ours\r\nmaxAnnotations: many\r\n' });
  expect(await refusal(repo.directory, ['risk'])).toContain('.github/foreshock.yml:2');
});

describe('output that fails', () => {
  function failing(code: string) {
    return { stdout: new Writable({ write: (_, __, done) => done(Object.assign(new Error(code), { code })) }) };
  }

  it.each(['EPIPE', 'EOF'])('is no error when the reader has left (%s)', async (code) => {
    expect(await foreshock(dir, ['changes', 'v1.0..main'], failing(code))).toMatchObject({ code: 0, err: '' });
  });

  it('does not hide the verdict of --fail-on', async () => {
    expect((await foreshock(dir, ['risk', 'v1.1..topic', '--fail-on', 'low'], failing('EPIPE'))).code).toBe(1);
  });

  it('is an error when the disk is full', async () => {
    expect((await foreshock(dir, ['changes', feature], failing('ENOSPC'))).code).toBe(2);
  });
});
