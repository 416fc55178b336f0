import { execFileSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { temporaryDirectory } from '../support/repository.ts';
import { foreshock, json } from './run.ts';
import { CART, shop } from './shop.ts';

it('judges a merge in the range that adds code by itself, and no other merge', async () => {
  const { repo, later } = shop();
  repo.branch('notes', 'main').commit('Add notes', { 'NOTES.md': 'x\n' });
  const plain = repo.branch('plain', 'main').merge('notes');
  const evil = repo.checkout('main').merge('notes', { [CART]: repo.read(CART).replace('size++', 'size += 2') });
  expect((await foreshock(repo.directory, ['risk', `${later}..${plain}`, '--fail-on', 'low'])).code).toBe(0);
  const { code, out } = await foreshock(repo.directory, ['risk', `${later}..${evil}`, '--fail-on', 'low']);
  expect({ code, out }).toEqual({ code: 1, out: expect.stringContaining(evil.slice(0, 8)) });
});

it('refuses production Java that could not be read, but not a syntax error, which is scored', async () => {
  const { repo } = shop();
  const broken = repo.commit('Break', { 'src/main/java/shop/Broken.java': 'class Broken {\n  int a(\n' });
  repo.commit('Save as UTF-16', { 'src/main/java/shop/Wide.java': Buffer.from('class Wide {}\n', 'utf16le') });
  expect((await foreshock(repo.directory, ['risk', broken, '--fail-on', 'high'])).code).toBe(0);
  expect((await foreshock(repo.directory, ['risk'])).code).toBe(0);
  const { code, err } = await foreshock(repo.directory, ['risk', '--fail-on', 'high']);
  expect({ code, err }).toEqual({ code: 1, err: expect.stringContaining('`Wide.java` could not be analysed') });
});

it('refuses a range that reaches the edge of a shallow clone', async () => {
  const { repo } = shop();
  repo.checkout('topic').commit('Add notes', { 'NOTES.md': 'x\n' });
  const clone = temporaryDirectory();
  execFileSync('git', ['clone', '--quiet', '--depth=2', '--no-single-branch', `file://${repo.directory}`, clone]);
  const { code, err } = await foreshock(clone, ['risk', 'main..origin/topic', '--fail-on', 'low']);
  expect({ code, err }).toEqual({ code: 2, err: expect.stringContaining('--unshallow') });
});

it('gives no level to a class that moves to another module, and does not let it pass the lowest limit', async () => {
  const { repo, later } = shop();
  repo.commit('Move the cart', { [CART]: null, [`core/${CART}`]: repo.read(CART) });
  const [risk] = await json(repo.directory, ['risk', '--net', `${later}..HEAD`]);
  expect(risk).toMatchObject({ pure: false, level: 'not scored', commits: [{ level: 'not scored' }] });
  const { code, err } = await foreshock(repo.directory, ['risk', '--fail-on', 'low']);
  expect({ code, err }).toEqual({ code: 1, err: expect.stringContaining('`Cart.java` has no score') });
});
