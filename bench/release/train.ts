// Rebuilds models/release.json. With --standing it keeps the model of regressions, which alone needs commit risks.
// Usage: npx tsx bench/release/train.ts [--standing]
import { writeFileSync } from 'node:fs';
import { packagePath } from '../../src/package-path.ts';
import { RELEASE_MODEL_PATH, shippedModel } from '../../src/release/ranking/shipped-model.ts';
import { allCases } from './cases.ts';
import { trainingTables } from './held-out.ts';
import { trainRegression, trainStanding } from './training.ts';

function rounded(_: string, value: unknown): unknown {
  return typeof value === 'number' ? Number(value.toPrecision(5)) : value;
}

const standing: ReturnType<typeof trainStanding> = JSON.parse(
  JSON.stringify(trainStanding(await trainingTables()), rounded),
);
const regression = process.argv.includes('--standing')
  ? shippedModel().regression
  : trainRegression(await allCases(standing.methods));
writeFileSync(packagePath(RELEASE_MODEL_PATH), `${JSON.stringify({ ...standing, regression }, rounded)}\n`);
