import { expect, test } from 'vitest';
import { runChaos } from '../../bench/app/chaos-run.ts';
import { POSTGRES_BIN } from '../../bench/app/postgres.ts';
import { FROM_SOURCE } from '../../bench/app/server-process.ts';

const LIMIT_SECONDS = 300;

test.runIf(POSTGRES_BIN)(
  'nothing is lost, left open or doubled while workers die, Postgres restarts and GitHub fails',
  { timeout: (LIMIT_SECONDS + 30) * 1000 },
  async () => {
    const size = { deliveries: 80, repositories: 3, kills: 2, restarts: 1, faultShare: 0.05 };
    const result = await runChaos({ ...size, cli: FROM_SOURCE, seed: 1, limitSeconds: LIMIT_SECONDS });
    expect(result).toMatchObject({ acknowledged: 80, kills: 2, restarts: 1, lost: 0, open: 0, abandonedJobs: 0 });
    expect(result).toMatchObject({ doubledRuns: 0, doubledAnnotations: 0, doubledReplies: 0, notAnalysed: 0 });
    for (const count of [result.faults, result.runs, result.annotations, result.replies])
      expect(count).toBeGreaterThan(0);
  },
);
