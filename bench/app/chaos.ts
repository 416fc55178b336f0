// npm run build && POSTGRES_BIN=$(pg_config --bindir) npx tsx bench/app/chaos.ts [SEED [DELIVERIES]]
import { isFlawless, runChaos } from './chaos-run.ts';
import { BUILT } from './server-process.ts';

const result = await runChaos({
  cli: BUILT,
  deliveries: Number(process.argv[3] ?? 2000),
  repositories: 20,
  kills: 9,
  restarts: 2,
  faultShare: 0.05,
  seed: Number(process.argv[2] ?? 1),
  limitSeconds: 3000,
});
console.table(result);
process.exitCode = isFlawless(result) ? 0 : 1;
