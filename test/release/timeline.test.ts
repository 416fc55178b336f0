import { describe, expect, test } from 'vitest';
import { latestRelease, releaseTags } from '../../src/release/timeline/tags.ts';
import { Timeline } from '../../src/release/timeline/timeline.ts';
import { TestRepository } from '../support/repository.ts';

function history() {
  const repo = new TestRepository();
  let version = 0;
  const change = (...tags) => {
    repo.commit('Change', { 'A.java': `class A { int v = ${++version}; }\n` });
    for (const tag of tags) repo.tag(tag);
  };
  return { repo, change };
}

async function open(repo, pattern?) {
  const repository = await repo.open();
  const timeline = new Timeline(repository, await releaseTags(repository, pattern));
  const previous = async (revision) => (await timeline.previous(await timeline.point(revision)))?.name ?? null;
  return { repository, timeline, previous };
}

describe('releases off the default branch, with maintenance lines', async () => {
  const { repo, change } = history();
  change();
  repo.branch('1.x');
  change('release-1.0.0');
  repo.checkout('main');
  change('sandbox');
  repo.checkout('1.x');
  change('release-1.0.1');
  repo.branch('2.x', 'main');
  change('release-2.0.0-beta1');
  change('release-2.0.0-beta2');
  change('release-2.0.0-rc0');
  change('release-2.0.0-rc1');
  change('release-2.0.0');
  repo.checkout('1.x');
  change('release-1.0.2');
  change();
  repo.checkout('main');
  change();
  const { repository, timeline, previous } = await open(repo);

  test.each([
    ['release-1.0.0', null],
    ['release-1.0.2', 'release-1.0.1'],
    ['release-2.0.0', 'release-1.0.1'],
    ['release-2.0.0-rc1', 'release-1.0.1'],
    ['release-2.0.0-beta2', 'release-2.0.0-beta1'],
    ['refs/tags/release-1.0.1', 'release-1.0.0'],
    ['1.x', 'release-1.0.2'],
    ['main', 'release-2.0.0'],
  ])('%s follows %s', async (revision, expected) => {
    expect(await previous(revision)).toBe(expected);
  });

  test('a candidate knows the one before it', async () => {
    const last = async (tag) => (await timeline.lastCandidate(await timeline.point(tag)))?.name;
    expect(await last('release-2.0.0-rc1')).toBe('release-2.0.0-rc0');
    expect(await last('release-2.0.0')).toBe('release-2.0.0-rc1');
    expect(await last('release-2.0.0-rc0')).toBeUndefined();
  });

  test('the latest release is the highest, not the last patch of an old line', async () => {
    expect(await latestRelease(repository)).toBe('release-2.0.0');
    expect(await latestRelease(repository, 'release-1.*')).toBe('release-1.0.2');
  });
});

test('products keep to their own tags, and a change of prefix does not break the line', async () => {
  const { repo, change } = history();
  change('v1.0');
  change('core-1.1');
  change('plugin-1.1.5');
  change('core-1.2');
  change('plugin-2.0');
  const { previous } = await open(repo);
  expect(await previous('core-1.1')).toBe('v1.0');
  expect(await previous('core-1.2')).toBe('core-1.1');
  expect(await previous('plugin-2.0')).toBe('plugin-1.1.5');
});

test('two tags on one commit do not follow each other', async () => {
  const { repo, change } = history();
  change('pool-1.0', 'rel/pool-1.0');
  change('pool-1.1', 'rel/pool-1.1', 'rel/pool-1.1.1');
  const { previous } = await open(repo);
  expect(await previous('rel/pool-1.1.1')).toBe('rel/pool-1.0');
  expect(await previous('pool-1.1')).toBe('pool-1.0');
});

test('a tag that was moved years later still dates from its code', async () => {
  const { repo, change } = history();
  change();
  const code = repo.head;
  change('v1.1');
  repo.branch('moved', code).commit('Move to the new server', { 'README.md': 'Moved' }, { date: '2024-01-01' });
  repo.tag('v1.0', { date: '2025-01-01' });
  const { timeline, previous } = await open(repo);
  expect((await timeline.point('v1.0')).code).toBe(code);
  expect(await previous('v1.1')).toBe('v1.0');
});

test('a patch that was ready first, but released afterwards, was not out yet', async () => {
  const { repo, change } = history();
  change('v1.0');
  repo.branch('1.0.x');
  change();
  repo.checkout('main');
  change('v1.1');
  repo.checkout('1.0.x').commit('Prepare the release', { 'README.md': '1.0.1' });
  repo.tag('v1.0.1');
  expect(await (await open(repo)).previous('v1.1')).toBe('v1.0');
});
