import { existsSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Analysts } from '../../src/app/analysis/analysts.ts';
import * as clone from '../../src/app/disk/clone.ts';
import { folderOf } from '../../src/app/disk/folders.ts';
import { createLog } from '../../src/app/log.ts';
import { createMetrics } from '../../src/app/metrics.ts';
import { Workspace } from '../../src/app/workspace.ts';
import { temporaryDirectory } from '../support/repository.ts';

vi.mock('../../src/app/disk/clone.ts');

test('a folder stays safe from eviction until what ran beside a failed fetch has ended', async () => {
  const repository = { installation: 1, id: 2, name: 'ada/a', kilobytes: 0 };
  const limits = { ANALYSTS: 1, MAX_REPOSITORY_MB: 1, DISK_LIMIT_MB: -1 };
  const settings = { DATA_DIR: temporaryDirectory(), trackerVariables: {}, ...limits };
  const records = { remember: async () => {}, repositories: async () => [repository] };
  vi.spyOn(Analysts.prototype, 'warmUp').mockReturnValue();
  vi.mocked(clone.isCloned).mockReturnValue(true);
  vi.mocked(clone.fetchClone).mockRejectedValue(new Error('No network'));
  const workspace = new Workspace({ settings, records, metrics: createMetrics(), log: createLog('silent') });
  onTestFinished(() => workspace.close());

  let finish: () => void;
  const sharedConfig = () =>
    new Promise((resolve) => {
      finish = resolve;
    });
  const outcome = workspace.withClone({ repository, sharedConfig }, {}, async () => {}).catch((error) => error.message);
  await vi.waitFor(() => expect(clone.fetchClone).toHaveBeenCalled());
  const isKept = () => workspace.tidy().then(() => existsSync(folderOf(settings.DATA_DIR, repository).root));
  expect(await isKept()).toBe(true);
  finish();
  expect([await outcome, await isKept()]).toEqual(['No network', false]);
});
