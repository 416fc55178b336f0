import { expect, it } from 'vitest';
import { foreshock, json } from './run.ts';
import { CART, shop } from './shop.ts';

function longHistory() {
  const { repo } = shop();
  for (let day = 0; day < 100; day++) repo.commit(`Note ${day}`, { 'NOTES.md': `${day}\n` });
  repo.commit('Tidy up', { [CART]: repo.read(CART).replace('synchronized ', '').replace('i < size', 'i + 1 < size') });
  return repo;
}

it('answers on standard error before a long index, and keeps standard output for the final score', async () => {
  const { directory } = longHistory();
  const [alone] = await json(directory, ['risk', '--no-history']);
  const first = await foreshock(directory, ['risk', '--json']);
  expect(first.err).toMatch(/^A first answer.*Tidy up.*Cart\.java:/s);
  const again = await foreshock(directory, ['risk', '--json']);
  expect([again.out, again.err]).toEqual([first.out, '']);
  expect([alone.commit, alone.probability > 0]).toEqual([JSON.parse(first.out).commit, true]);
  expect(alone.probability).not.toBe(JSON.parse(first.out).probability);
});

it('gives one answer where the index takes moments', async () => {
  expect((await foreshock(shop().repo.directory, ['risk'])).err).toBe('');
});

it('refuses bug reports that --no-history would ignore', async () => {
  const { code, err } = await foreshock('.', ['risk', '--no-history', '--bugs', 'bugs.csv']);
  expect({ code, err }).toEqual({ code: 2, err: expect.stringContaining('cannot be used with') });
});
