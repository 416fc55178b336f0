import { expect, it } from 'vitest';
import { POOL, PoolRepository } from '../history/bugs/pool.ts';
import { foreshock, json } from './run.ts';
import { shop } from './shop.ts';

it('why gives one count of bugs, with those of the method that one was extracted from', async () => {
  const repo = new PoolRepository();
  const steps = '    size += count + 1;\n    size = Math.min(size, limit);\n    size = Math.max(size, 0);\n';
  const early = repo.edit('POOL-1 Fix the wrong count', { '    size += count;\n': steps });
  repo.edit('Extract a method', {
    [steps]: '    grow(count);\n',
    '  void release': `  private void grow(int count) {\n${steps}  }\n\n  void release`,
  });
  repo.edit('POOL-2 Fix the wrong floor', { 'size, 0': 'size, 1' });
  repo.edit('POOL-2 Fix the wrong floor again', { 'size, 1': 'size, 2' });
  const place = `${POOL}:${repo.read(POOL).split('\n').indexOf('  private void grow(int count) {') + 1}`;

  const [why] = await json(repo.directory, ['why', place]);
  expect(why).toMatchObject({ bugs: 2, inheritedFixes: [{ commit: early, bug: 'POOL-1' }] });
  const { out } = await foreshock(repo.directory, ['why', place]);
  expect(out).toContain('2 bugs fixed here');
  expect(out).toContain('2 bugs were fixed, counting the method that it came from.');
  expect(out).toMatch(/POOL-1 Fix the wrong count\n +in the method that it came from/);
});

it('why ranks as release does, from a stored ranking too, and anew after a commit', async () => {
  const { repo } = shop();
  async function expectAgreement() {
    const [{ methods }] = await json(repo.directory, ['release', 'HEAD']);
    for (const [at, { path, startLine, probability }] of methods.entries()) {
      const [{ ranking }] = await json(repo.directory, ['why', `${path}:${startLine}`]);
      expect(ranking).toMatchObject({ rank: at + 1, of: methods.length, probability });
    }
    return methods.length;
  }
  expect(await expectAgreement()).toBe(3);
  repo.commit('Add a price', { 'src/main/java/shop/Price.java': 'class Price {\n  int cents() { return 1; }\n}\n' });
  expect(await expectAgreement()).toBe(4);
});
