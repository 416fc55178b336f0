import { describe, expect, test } from 'vitest';
import { rankRelease } from '../../src/release/rank.ts';
import { readinessOf } from '../../src/release/readiness.ts';
import { TestRepository } from '../support/repository.ts';
import { bug, contextOf, method, source } from './project.ts';

const pom = (version) => ({
  'pom.xml': `<project><dependencies><dependency><groupId>g</groupId><artifactId>log</artifactId><version>${version}</version></dependency></dependencies></project>`,
});
const pool = (lease, helper = 'check', ...more) =>
  source('Pool', method('lease', lease), method('size', 7), method(helper, 99, 'private'), ...more);

/** Up to v1.1. */
function project() {
  const repo = new TestRepository();
  repo.commit('Start', {
    ...pool(1, 'check', '  public void drain() {\n    System.gc();\n  }\n'),
    ...source('Clock', method('tick', 60)),
    ...pom(1),
    'src/test/java/pool/PoolBenchmark.java':
      'package pool; class PoolBenchmark { void t(Pool pool) { pool.lease(1); } }\n',
    'src/test/java/pool/LeaseTest.java':
      'package pool; class LeaseTest { @Test void t(Pool pool) { pool.lease(1); } }\n',
  });
  repo.tag('v1.0');
  repo.commit('Drop drain', pool(1));
  repo.commit('Allow larger leases', pool(20));
  repo.tag('v1.1-rc1');
  repo.commit('POOL-1 Fix crash on large leases', {
    ...pool(30),
    ...pom(2),
    'src/main/kotlin/Extra.kt': 'class Extra',
  });
  repo.commit('Rename check', pool(30, 'verify'));
  repo.tag('v1.1');
  return repo;
}

describe('a release', async () => {
  const context = await contextOf(project());
  const release = await rankRelease(context);
  const named = (name) => release.methods.find((each) => each.name === name);

  test('is the latest by default, and names the previous one', () => {
    expect(release).toMatchObject({ tag: 'v1.1', stage: 'release', previous: { tag: 'v1.0' } });
  });

  test('ranks all production code, with the often changed and fixed method first', () => {
    expect(release.methods).toHaveLength(4);
    expect(release.methods[0]).toMatchObject({
      name: 'Pool.lease(int)',
      startLine: 4,
      endLine: 9,
      size: 6,
      changed: true,
    });
    expect(release.methods[0].reasons.join(' ')).toMatch(/in 2 commits.*1 bug fixed here/);
    expect(release.classes.map((each) => each.name)).toEqual(['Pool', 'Clock']);
    expect(release.files.map((each) => each.name)).toEqual(['Pool.java', 'Clock.java']);
  });

  test('gives commit risk only to methods whose behaviour changed', () => {
    const { direct, maxC, sumC, combined } = named('Pool.lease(int)');
    expect(sumC).toBeGreaterThan(maxC);
    expect(combined).toBe([direct, maxC, sumC].sort((a, b) => a - b)[1]);
    expect(named('Pool.verify(int)')).toMatchObject({ changed: false, maxC: 0, sumC: 0 });
    expect(named('Pool.size(int)')).toMatchObject({ changed: false, maxC: 0, sumC: 0 });
  });

  test('lists what upgrading changes, and what was not analysed', () => {
    expect(release.api).toMatchObject([{ change: 'removed', name: 'Pool.drain()' }]);
    expect(release.dependencies).toEqual([{ name: 'g:log', before: '1', after: '2' }]);
    expect(release).toMatchObject({ changedFiles: 2, notAnalysed: ['src/main/kotlin/Extra.kt'] });
  });

  test('says what changed since the last candidate', () => {
    expect(release.sinceCandidate).toMatchObject({ tag: 'v1.1-rc1', methods: ['Pool.lease(int)'] });
  });

  test('admits what it cannot say', () => {
    expect(release.verdict.level).toBe('unknown');
  });

  test("with few examples, forecasts by other projects' model, and says so", () => {
    for (const kind of ['breakage', 'surprise']) {
      expect(release[kind].caveat).toContain('learned from other projects');
      expect(release.files[0][kind]).toBeGreaterThan(0);
    }
    expect(release.files[0].breakage).toBeGreaterThan(release.files[1].breakage);
  });

  test('can be compared with another revision', async () => {
    const since = await rankRelease(context, { previous: 'main~1' });
    expect(since.methods.filter((each) => each.changed)).toEqual([]);
  });

  test('cannot be compared with a later one', async () => {
    const swapped = rankRelease(context, { revision: 'v1.0', previous: 'v1.1' });
    await expect(swapped).rejects.toMatchObject({ code: 'later-previous' });
  });

  test('a first release is ranked too', async () => {
    const first = await rankRelease(context, { revision: 'v1.0' });
    expect(first.previous).toBeNull();
    for (const { probability, direct } of first.methods) {
      expect(Math.min(probability, direct)).toBeGreaterThan(0);
      expect(Math.max(probability, direct)).toBeLessThan(1);
    }
  });

  test('is the same when its files come from the index', async () => {
    expect(await rankRelease(context)).toEqual(release);
  });

  test('is the same whatever happens after it', async () => {
    const repo = project();
    repo.commit('POOL-2 Fix the clock', source('Clock', method('tick', 59)));
    repo.tag('v1.2');
    repo
      .branch('1.0.x', repo.git('rev-parse', 'v1.0'))
      .commit('Fix overflow in tick', source('Clock', method('tick', 58)));
    repo.tag('v1.0.1');
    const later = await contextOf(repo);
    await rankRelease(later, { revision: 'v1.0.1' });
    await rankRelease(later, { revision: 'v1.2' });
    expect(await rankRelease(later, { revision: 'v1.1' })).toEqual(release);
  });
});

test('risk follows a method through a rename', async () => {
  const repo = project();
  repo.commit(
    'Tighten the check',
    source('Pool', method('lease', 30), method('size', 7), method('verify', 5, 'private')),
  );
  repo.commit('Rename', {
    'src/main/java/pool/Pool.java': repo.read('src/main/java/pool/Pool.java').replace('verify', 'ensure'),
  });
  const release = await rankRelease(await contextOf(repo), { revision: 'main' });
  expect(release.stage).toBe('untagged');
  expect(release.methods.filter((each) => each.maxC > 0).map((each) => each.name)).toEqual(['Pool.ensure(int)']);
});

test('a diamond alone changes no file', async () => {
  const repo = new TestRepository();
  const names = (type) =>
    source(
      'Names',
      `  Object all = java.util.List.of();\n  java.util.List<String> own = new java.util.ArrayList<${type}>();\n`,
    );
  repo.commit('Start', names('String'));
  repo.tag('v1.0');
  repo.commit('Use the diamond', names(''));
  expect((await rankRelease(await contextOf(repo), { revision: 'main' })).files).toMatchObject([{ changed: false }]);
});

test('settings leave code out', async () => {
  const release = await rankRelease(await contextOf(project(), { ignore: ['**/Clock.java'] }));
  expect(release.files.map((each) => each.name)).toEqual(['Pool.java']);
});

test('without tags it judges HEAD and says so; without Java it refuses', async () => {
  const repo = new TestRepository();
  const empty = repo.commit('Start', { 'README.md': 'Hello' });
  repo.commit('Add a clock', source('Clock', method('tick', 60)));
  const context = await contextOf(repo);
  expect((await rankRelease(context)).notes[0]).toMatch(/No tag names a release/);
  await expect(rankRelease(context, { revision: empty })).rejects.toMatchObject({ code: 'no-java' });
});

describe('readiness', async () => {
  const repo = project();
  repo.branch('1.1.x').checkout('main');
  const picked = source('Clock', method('tick', 61));
  repo.commit('POOL-3 Fix leap seconds', picked);
  const fix = repo.commit('POOL-2 Fix the lease limit', pool(31, 'verify'));
  repo.commit('Add a timer', source('Timer', method('start', 1)));
  repo.commit('POOL-4 Fix the timer', source('Timer', method('start', 2)));
  repo.checkout('1.1.x').commit('POOL-3 Fix leap seconds', picked);
  repo.tag('v1.1.1');
  const records = [
    ...['POOL-1', 'POOL-3', 'POOL-4'].map((key) => bug(key)),
    bug('POOL-2', { severity: 'critical' }),
    bug('POOL-7', { state: 'open', severity: 'blocker', reported: 1 }),
    bug('POOL-8', { state: 'open', severity: 'blocker', fixVersions: ['2.0'] }),
    bug('POOL-9', { state: 'open', severity: 'blocker', fixVersions: ['1.1.1'] }),
  ];
  const context = await contextOf(repo, { records });
  const readiness = await readinessOf(context, { revision: 'v1.1.1' });

  test('a backport is missing when the cause is in the release and the fix is not', () => {
    expect(readiness.backports).toMatchObject([{ fix, branch: 'main', severe: true }]);
  });

  test("holds for this version's blockers", () => {
    expect(readiness.blockers.map((each) => each.key)).toEqual(['POOL-9']);
    expect(readiness.verdict.level).toBe('hold');
    expect(readiness.verdict.reasons.slice(0, 2)).toEqual([
      '1 blocker is open: `POOL-9`.',
      'It lacks the fix of 1 severe bug: `POOL-2`.',
    ]);
  });

  test('is not held by what is accepted', async () => {
    const acceptedFindings = ['blocker:POOL-9', 'backport:POOL-2'].map((finding) => ({ finding, reason: 'Rare.' }));
    const config = { ...context.config, acceptedFindings };
    expect((await readinessOf({ ...context, config }, { revision: 'v1.1.1' })).verdict.level).toBe('unknown');
  });

  test('says when blockers could not be checked', async () => {
    const { verdict } = await readinessOf({ ...context, records: [] }, { revision: 'main' });
    expect(verdict.reasons.at(-1)).toMatch(/^Blockers were not checked/);
  });

  test('looks back at the previous ranking', () => {
    expect(readiness.hindsight).toMatchObject({ tag: 'v1.1', fixedMethods: 1 });
  });

  test('plans the changed methods, with their tests', async () => {
    const { plan } = await readinessOf(context, { revision: 'v1.1', budget: 0.5 });
    expect(plan.items).toMatchObject([{ method: { name: 'Pool.lease(int)' }, tests: ['LeaseTest'] }]);
    expect(plan.codeShare).toBe(0.25);
  });
});
