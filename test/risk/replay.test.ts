import { execFileSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { assessCommit } from '../../src/risk/assess.ts';
import { backtestRisk } from '../../src/risk/backtest.ts';
import { commitRisks } from '../../src/risk/model/commit-scores.ts';
import { refitDepth } from '../../src/risk/model/refit.ts';
import { modelFor } from '../../src/risk/model/repository-model.ts';
import { warmRisk } from '../../src/risk/warm.ts';
import { temporaryDirectory } from '../support/repository.ts';
import { contextAt, longHistory, path } from './shop.ts';

const { repo, added } = longHistory(260, (branches, random) => random() < (branches > 5 ? 0.8 : 0.05));
const scored = added[220];
// Later fixes of early commits, which must not reach the score of any commit before them.
for (let at = 0; at < 40; at++) {
  const file = path(`Part${at}`);
  repo.commit(`Fix off-by-one error in part ${at}`, { [file]: repo.read(file).replace('i = 0', 'i = 1') });
}
repo.tag('v1.0', { at: added[100] });

const cache = temporaryDirectory();
const context = await contextAt(repo.directory, cache);
await context.history.index([repo.head]);
await warmRisk(context, repo.head);

describe('nothing sees the future', () => {
  it('scores a commit the same in a clone that ends at it', { timeout: 60_000 }, async () => {
    const clone = temporaryDirectory();
    repo.git('branch', 'cut', scored);
    const options = ['--quiet', '--bare', '--no-tags', '--single-branch', '--branch=cut'];
    execFileSync('git', ['clone', ...options, `file://${repo.directory}`, clone]);
    const cut = await contextAt(clone);
    expect(await cut.history.repository.tryResolve(added[221])).toBeNull();

    const whole = await assessCommit(context, scored);
    expect((await modelFor(context, whole.base)).calibration.intercept).not.toBe(0);
    expect(await assessCommit(cut, scored)).toEqual(whole);
  });

  it('refits at depths that later commits cannot move', () => {
    expect([0, 99].map(refitDepth)).toEqual([null, null]);
    for (const depth of [100, 777, 23_000]) {
      expect(refitDepth(refitDepth(depth))).toBe(refitDepth(depth));
      expect(depth - refitDepth(depth)).toBeLessThan(1000);
    }
  });
});

it('gives the same probability from stored scores and models as afresh', async () => {
  const reopened = await contextAt(repo.directory, cache);
  expect(await commitRisks(reopened, [scored])).toEqual([(await assessCommit(context, scored)).probability]);
});

describe('an evaluation', () => {
  it('measures the replay beside lines added, without the last year', async () => {
    const { commits, tooRecent, figures } = await backtestRisk(context, repo.head);
    expect(tooRecent).toBeGreaterThan(80);
    expect(commits + tooRecent).toBe(context.history.ancestry(repo.head).commits.length);
    for (const { auc } of [figures.foreshock, figures.linesAdded]) {
      expect(auc.value).toBeGreaterThan(0.5);
      expect(auc.low).toBeLessThan(auc.value);
      expect(auc.high).toBeGreaterThan(auc.value);
    }
    expect(figures.comparison.ruleAuc.value).toBeGreaterThanOrEqual(figures.linesAdded.auc.value);
    expect(figures.levels.reduce((sum, level) => sum + level.commits, 0)).toBe(commits);
  });

  it('has no figures for a short history', async () => {
    expect(await backtestRisk(context, added[10])).toMatchObject({ commits: 0, figures: null });
  });
});
