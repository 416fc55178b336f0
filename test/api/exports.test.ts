import { expect, test } from 'vitest';
import { Analyser } from '../../src/changes/analyser.ts';
import { breaksOfChange } from '../../src/changes/api-breaks.ts';
import { TestRepository } from '../support/repository.ts';

async function breaks(before, after) {
  const repo = new TestRepository();
  const [old, now] = [repo.commit('Start', before), repo.commit('Change', after)];
  const repository = await repo.open();
  const found = await new Analyser(repository).withModel(await repository.diff(old, now, '.java'), (model) =>
    breaksOfChange(repository, model, model.change),
  );
  return found.map(({ key, reason }) => `${key} ${reason}`);
}

const type = (name, body, root = 'src/main/java') => {
  const parts = name.split('.');
  return {
    [`${root}/${parts.join('/')}.java`]: `package ${parts.slice(0, -1).join('.')};\npublic class ${parts.at(-1)} {\n${body}\n}\n`,
  };
};
const descriptor = (body) => ({ 'src/main/java/module-info.java': `module a { ${body} }` });

test('only packages that are exported to everyone count', async () => {
  const all = (body) => ({ ...type('a.A', body), ...type('a.util.B', body), ...type('a.spi.C', body) });
  const before = { ...all('public int n;'), ...descriptor('exports a; exports a.spi to b;') };
  expect(await breaks(before, all(''))).toEqual(['A#n is removed']);
});

test('a package that is no longer exported is one break', async () => {
  const before = { ...type('a.A', ''), ...type('a.b.B', ''), ...descriptor('exports a; exports a.b;') };
  expect(await breaks(before, descriptor('exports a;'))).toEqual(['a.b is no longer exported']);
});

test('internal packages and examples have no API', async () => {
  const all = (body) => ({ ...type('a.internal.A', body), ...type('a.B', body, 'examples/src/main/java') });
  expect(await breaks(all('public int n;'), all(''))).toEqual([]);
});

test('a class that is renamed speaks for its members and for the methods that take it', async () => {
  const body = 'public int size() { return count * 2 + 1; }\nprivate int count;';
  const user = (name) => type('a.User', `public int f(${name} pool) { return pool.size(); }`);
  const after = { 'src/main/java/a/Pool.java': null, ...type('a.Store', body), ...user('Store') };
  expect(await breaks({ ...type('a.Pool', body), ...user('Pool') }, after)).toEqual(['Pool is renamed to `Store`']);
});
