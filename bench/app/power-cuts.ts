// The chaos run for the built-in database. It needs Linux and root.
// npm run build && npx tsx bench/app/power-cuts.ts [SEED [CLI]]
import { isFlawless, runChaos } from './chaos-run.ts';
import { BUILT } from './server-process.ts';

const [seed = '1', cli] = process.argv.slice(2);
const result = await runChaos({
  cli: cli ? [cli] : BUILT,
  database: 'pglite',
  deliveries: 300,
  repositories: 6,
  kills: 1,
  restarts: 4,
  faultShare: 0.05,
  seed: Number(seed),
  limitSeconds: 1200,
});
console.table(result);
process.exitCode = isFlawless(result) && result.notAnalysed === 0 ? 0 : 1;
