import { describe, expect, test } from 'vitest';
import { backtestReleases } from '../../src/release/backtest.ts';
import { rankRelease } from '../../src/release/rank.ts';
import { json } from '../cli/run.ts';
import { TestRepository } from '../support/repository.ts';
import { contextOf, method, source } from './project.ts';

const FRAGILE = ['A', 'B', 'C', 'D', 'E', 'F'].map((letter) => `Fragile${letter}`);
const SOLID = Array.from({ length: 18 }, (_, at) => `Solid${at}`);

/** Yearly releases, after each of which the same six classes need a fix. */
function project() {
  const repo = new TestRepository();
  const version = (name, limit) => source(name, method(`run${name}`, limit), method(`stop${name}`, 0));
  repo.commit('Start', Object.assign({}, ...[...FRAGILE, ...SOLID].map((name) => version(name, 1))), {
    date: '2010-01-01',
  });
  for (let year = 2011; year <= 2016; year++) {
    repo.commit('Raise a limit', version(SOLID[year - 2011], year), { date: `${year}-01-01` });
    repo.tag(`v${year - 2010}.0`);
    for (const name of FRAGILE) repo.commit(`Fix crash in ${name}`, version(name, year));
  }
  return repo;
}

describe('a project with earlier releases', async () => {
  const repo = project();
  const context = await contextOf(repo);
  const release = await rankRelease(context);
  const fragile = (entries) => entries.filter(({ name }) => name.startsWith('Fragile'));

  test('learns from them where the bugs are', () => {
    expect(release.trainedOn).toEqual(['v5.0', 'v4.0', 'v3.0']);
    expect(fragile(release.files.slice(0, 6))).toHaveLength(6);
    for (const { name, direct } of release.classes) expect(direct > 0.5).toBe(name.startsWith('Fragile'));
  });

  test('expects about as many bugs as its last years had', () => {
    const expected = release.files.reduce((sum, file) => sum + file.probability, 0);
    expect(expected).toBeGreaterThan(2);
    expect(expected).toBeLessThan(8);
  });

  test('flags breakages, and says what stood in for severity', () => {
    expect(fragile(release.files).every((file) => file.breakage >= release.breakage.threshold)).toBe(true);
    expect(release.files.filter((file) => file.breakage >= release.breakage.threshold)).toHaveLength(6);
    expect(release.breakage.caveat).toMatch(/^No tracker gives severities/);
  });

  test('compares the release with them', () => {
    expect(release.trend.map(({ tag }) => tag)).toEqual(['v2.0', 'v3.0', 'v4.0', 'v5.0', 'v6.0']);
    expect(release.verdict.level).not.toBe('unknown');
  });

  test('back-tests the releases that are a year old, beside the baselines', async () => {
    const files = (await backtestReleases(context)).filter(({ level }) => level === 'files');
    expect(files.map(({ tag }) => tag)).toEqual(['v1.0', 'v2.0', 'v3.0', 'v4.0', 'v5.0']);
    expect(files.at(-1)).toMatchObject({
      entries: 24,
      defective: 6,
      rankers: { foreshock: { auc: 1 }, size: { auc: 0.5 } },
    });
  });

  test('`evaluate REV` replays only the releases that were a year old by then', async () => {
    const [{ releases }] = await json(repo.directory, ['evaluate', 'v3.0']);
    expect([...new Set(releases.map(({ tag }) => tag))]).toEqual(['v1.0', 'v2.0']);
  });
});
