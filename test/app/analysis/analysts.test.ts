import { fork } from 'node:child_process';
import { once } from 'node:events';
import { cpSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { Analysts } from '../../../src/app/analysis/analysts.ts';
import { folderOf } from '../../../src/app/disk/folders.ts';
import { packagePath } from '../../../src/package-path.ts';
import { TestRepository, temporaryDirectory } from '../../support/repository.ts';

const git = new TestRepository();
const base = git.commit('Add A', { 'A.java': 'class A {}\n' });
const head = git.commit('Add a field', { 'A.java': 'class A {\n  int a;\n}\n' });
const folder = folderOf(temporaryDirectory(), { installation: 1, id: 1 });
cpSync(git.directory, folder.git, { recursive: true });
const repository = { defaultBranch: 'main' };
const order = { work: { kind: 'change', base, head, dismissed: [] }, folder, repository, sharedConfig: null };

function pool(limits) {
  const analysts = new Analysts({ processes: 1, projects: 1, seconds: 100, megabytes: 2048, niceness: 0, ...limits });
  onTestFinished(() => analysts.close());
  return analysts;
}

test.each([
  ['time-limit', { seconds: 0.001 }],
  ['memory-limit', { megabytes: 16 }],
  ['memory-limit', { megabytes: 60 }],
])('an analysis is stopped with %s under %j', async (code, limits) => {
  await expect(pool(limits).run(order)).rejects.toMatchObject({ code });
});

test('an order whose analyst is ended fails, and the next gets a new one', async () => {
  const analysts = pool({});
  const ended = expect(analysts.run(order)).rejects.toThrow(/analyst ended/);
  const timer = setInterval(() => analysts.drop(folder), 1);
  await ended.finally(() => clearInterval(timer));
  expect((await analysts.run(order)).check.title).toMatch(/risk/);
});

test('a rehearsal says nothing, and leaves the repository open for the next order', async () => {
  const analysts = pool({});
  analysts.warmUp();
  expect(analysts.wouldOpen(folder)).toBe(true);
  expect(await analysts.run({ ...order, work: { kind: 'rehearse' } })).toEqual({ check: null, refresh: null });
  expect(analysts.wouldOpen(folder)).toBe(false);
});

test('an analyst leaves if its parent is gone before it has started', async () => {
  const entry = packagePath('src/app/analysis/analyst-main.ts');
  const child = fork(entry, ['2048', temporaryDirectory()], { execArgv: ['--import=tsx'] });
  onTestFinished(() => void child.kill('SIGKILL'));
  child.disconnect();
  expect(await once(child, 'exit')).toEqual([0, null]);
});
