import { expect, it } from 'vitest';
import { claimOf } from '../../../bench/bugs/mining/claims.ts';
import { mineRegressions } from '../../../bench/bugs/mining/miner.ts';
import { PoolRepository } from './pool.ts';

const REVERTS = '\n\nThis reverts commit 1234567.\n\n';

it.each([
  [`Revert "Add a cache"${REVERTS}It causes a deadlock.`, 'revert'],
  ['Fix the count\n\nAfter #12, it is twice as high.', 'fix-message'],
  [`Revert "Fix a crash"${REVERTS}`, undefined],
  [`Revert "Add a cache"${REVERTS}BUG=123`, undefined],
  [`Revert "Bump guava"${REVERTS}It causes a deadlock.`, undefined],
  [`Revert "Add a cache"${REVERTS}It broke the build.`, undefined],
  [`Revert "Revert "Add a cache""${REVERTS}The crash had another cause.`, undefined],
  ['Fix a typo introduced in #12', undefined],
  ['Remove the flag introduced in #12', undefined],
])('takes %j for %s', (message, source) => {
  expect(claimOf(message)?.source).toBe(source);
});

it('mines faults in production code, and no change that came back as it was', async () => {
  const repo = new PoolRepository();
  const cause = repo.edit('Double (#7)', { 'size += count;': 'size += count * 2;' });
  const fix = repo.edit('Fix a regression from #7', { 'count * 2': 'count' });
  repo.commit('Test (#8)', { 'src/test/java/PoolTest.java': 'class PoolTest {}\n' });
  repo.edit('Fix a regression from #8', { 'size -= count;': 'size -= count + 0;' });
  const raised = repo.edit('Raise', { 'limit = 8': 'limit = 9' });
  repo.edit(`Revert "Raise"\n\nThis reverts commit ${raised}. It hangs.`, { 'limit = 9': 'limit = 8' });
  const tip = repo.edit('Raise again', { 'limit = 8': 'limit = 9' });
  expect(await mineRegressions(await repo.open(), 'ada/pool', tip)).toEqual([{ cause, fix, source: 'fix-message' }]);
});
