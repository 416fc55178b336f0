// Rebuilds the shipped model from JIT-Defects4J, without the test rows of its time split.
import { writeFileSync } from 'node:fs';
import { packagePath } from '../../src/package-path.ts';
import { SHIPPED_MODEL_PATH } from '../../src/risk/model/shipped-model.ts';
import { collectSamples, saveSamples } from './samples.ts';
import { only, trainShipped } from './training.ts';

const all = await collectSamples();
const samples = only(all, ({ timeSplit }) => timeSplit !== 'test');
const model = trainShipped(samples);
saveSamples(all, model);
writeFileSync(packagePath(SHIPPED_MODEL_PATH), `${JSON.stringify(model)}\n`);
console.log(
  `Trained model ${model.id} on ${samples.commits.length} commits and ${samples.landings.length} net changes.`,
);
console.log(JSON.stringify(model.scales, null, 2));
