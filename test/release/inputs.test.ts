import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { lastRelease } from '../../src/api/last-release.ts';
import { foreshock, json } from '../cli/run.ts';
import { shop } from '../cli/shop.ts';
import { TestRepository, temporaryDirectory } from '../support/repository.ts';
import { method, source } from './project.ts';

const dir = shop().repo.directory;

describe('an export', () => {
  async function verdictWith(created, priority = 'Minor') {
    const file = join(temporaryDirectory(), 'bugs.csv');
    writeFileSync(file, `Issue key,Issue Type,Status,Priority,Created\nSHOP-1,Bug,Open,${priority},${created}\n`);
    const [{ readiness }] = await json(dir, ['release', 'v1.0', '--readiness', '--bugs', file]);
    return [readiness.blockers, readiness.verdict.reasons.join(' ')];
  }

  test('that ends long before the release rules out no blocker', async () => {
    expect(await verdictWith('2019-05-02 12:00')).toEqual([
      null,
      expect.stringContaining('not checked: the export ends on 2019-05-02, 245 days before this release.'),
    ]);
  });

  test('that is recent says where it ends', async () => {
    expect(await verdictWith('2019-12-30 12:00')).toEqual([
      [],
      expect.stringContaining('No blocker is open in the export, which ends on 2019-12-30.'),
    ]);
  });

  test('still shows the blockers that it has, however old it is', async () => {
    expect((await verdictWith('2019-05-02 12:00', 'Blocker'))[0]).toMatchObject([{ key: 'SHOP-1' }]);
  });
});

describe('tags of an unrelated history', () => {
  const { repo } = shop();
  repo.checkout('other');
  for (const name of ['v1.5', ...Array.from({ length: 9 }, (_, at) => `v9.${at}`)]) {
    repo.commit(name, source('Other', method('run', name.length), `  // ${name}\n`));
    repo.tag(name);
  }
  const head = repo.checkout('main').commit('Add a clock', source('Clock', method('tick', 60)));
  repo.tag('v2.0-rc1');

  test('are neither the latest release nor the previous one', async () => {
    expect(await json(repo.directory, ['release'])).toMatchObject([{ tag: 'v1.1' }]);
    expect(await json(repo.directory, ['release', 'v2.0-rc1'])).toMatchObject([{ previous: { tag: 'v1.1' } }]);
  });

  test('can still be asked for', async () => {
    expect(await json(repo.directory, ['release', 'v9.0'])).toMatchObject([{ previous: { tag: 'v1.5' } }]);
  });

  test('do not hide the release that a check judges against', async () => {
    expect(await lastRelease(await repo.open(), head, Infinity)).toMatchObject({ name: 'v1.1' });
  });
});

test('a tag on an earlier copy of the history is still the previous release', async () => {
  const repo = new TestRepository();
  const [clock, date] = [source('Clock', method('tick', 60)), '2020-01-01'];
  repo.checkout('import').commit('Add a clock\n\ngit-svn-id: 1', clock, { date });
  repo.tag('v1.0');
  repo.checkout('main').commit('Add a clock', clock, { date });
  repo.commit('Allow leap seconds', source('Clock', method('tick', 61)));
  repo.tag('v1.1');
  expect(await json(repo.directory, ['release'])).toMatchObject([{ tag: 'v1.1', previous: { tag: 'v1.0' } }]);
});

describe('Java in Git LFS', () => {
  const pointer = (digit) => ({
    'src/main/java/pool/Big.java': `version https://git-lfs.github.com/spec/v1\noid sha256:${digit.repeat(64)}\nsize 9\n`,
  });
  const repo = new TestRepository();
  repo.commit('Start', pointer('1'));
  repo.tag('v0.1');
  repo.commit('Add a clock', source('Clock', method('tick', 60)));
  repo.tag('v1.0');
  repo.commit('Change it', pointer('2'));
  repo.tag('v1.1');

  test('is named, and not ranked', async () => {
    const [release] = await json(repo.directory, ['release']);
    expect(release).toMatchObject({ files: [{ name: 'Clock.java' }], notAnalysed: Object.keys(pointer('2')) });
    expect(release.notes.join()).toContain('1 Java file is kept in Git LFS');
  });

  test('is given as the cause when there is nothing else', async () => {
    expect(await foreshock(repo.directory, ['release', 'v0.1'])).toMatchObject({
      code: 2,
      err: expect.stringContaining('Git LFS'),
    });
  });
});

describe('options', () => {
  const out = async (...flags) => (await foreshock(dir, ['release', 'topic', '--previous', 'v1.0', ...flags])).out;

  test('the page honours --readiness and --top', async () => {
    expect(await out('--html')).not.toContain('Test plan');
    expect(await out('--html', '--readiness')).toMatch(/Test plan.*Where the risk is/s);
    const listed = (page) => /Changed methods.*?<\/table>/s.exec(page)[0].match(/<tr><td>/g).length;
    expect([listed(await out('--html')), listed(await out('--html', '--top', '1'))]).toEqual([3, 1]);
  });

  test('the plan, JSON and CSV honour --top', async () => {
    const { methods, readiness } = JSON.parse(await out('--json', '--budget', '100', '--top', '1'));
    expect([methods.length, readiness.plan.items.length]).toEqual([1, 1]);
    expect((await out('--csv', '--top', '1')).match(/^method,/gm)).toHaveLength(1);
  });

  test('CSV has no place for advice, and says so', async () => {
    expect(await foreshock(dir, ['release', '--csv', '--readiness'])).toMatchObject({ code: 2, out: '' });
  });
});

describe('a branch after a release', () => {
  const repo = new TestRepository();
  const limits = (limit, ...folders) =>
    Object.fromEntries(folders.map((folder) => [`${folder}/Pool.java`, `class Pool {\n${method('take', limit)}}\n`]));
  const [shipped, ignored, example] = ['src/main/java', 'third-party', 'examples/src/main/java'];
  repo.commit('Start', { ...limits(1, shipped, ignored, example), '.github/foreshock.yml': 'ignore: [third-party]' });
  repo.tag('v1.0.0');
  repo.commit('Update the copy', limits(2, ignored));
  repo.commit('Raise the limit', limits(3, shipped, ignored, example));

  test('has the size of what ships and is not ignored', async () => {
    const [{ trend }] = await json(repo.directory, ['release', 'main']);
    expect(trend.at(-1)).toMatchObject({ commits: 1, lines: 2 });
  });

  test('is held by an old blocker that is planned for the suggested version', async () => {
    const file = join(temporaryDirectory(), 'bugs.csv');
    const rows = ['1.0.1', '2.0'].map((version, at) => `POOL-${at + 1},Bug,Open,Blocker,2019-12-20 12:00,${version}\n`);
    writeFileSync(file, `Issue key,Issue Type,Status,Priority,Created,Fix Version/s\n${rows.join('')}`);
    const [{ version, readiness }] = await json(repo.directory, ['release', 'main', '--readiness', '--bugs', file]);
    expect(version.suggested).toBe('1.0.1');
    expect(readiness).toMatchObject({ blockers: [{ key: 'POOL-1' }], verdict: { level: 'hold' } });
  });

  test('is not cleared of missing backports by a shallow clone', async () => {
    const shallow = temporaryDirectory();
    execFileSync('git', ['clone', '--quiet', '--depth=1', `file://${repo.directory}`, shallow]);
    const { out } = await foreshock(shallow, ['release', '--readiness']);
    expect(out).toContain('Backports were not checked: the clone is shallow.');
    expect(out).not.toContain('No missing backport');
  });
});
