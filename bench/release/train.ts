// Rebuilds models/release.json, and leaves in the cache the models that the other benchmarks need: one without each
// training project. Usage: npx tsx bench/release/train.ts
import { writeFileSync } from 'node:fs';
import { packagePath } from '../../src/package-path.ts';
import { RELEASE_MODEL_PATH } from '../../src/release/ranking/shipped-model.ts';
import { heldOutPath, TRAINING } from './held-out.ts';
import { type Tables, tablesOf, trainRelease } from './training.ts';

function save(path: string, releases: Tables[]): void {
  const rounded = (_: string, value: unknown): unknown =>
    typeof value === 'number' ? Number(value.toPrecision(5)) : value;
  writeFileSync(path, `${JSON.stringify(trainRelease(releases), rounded)}\n`);
}

const tables: Tables[][] = [];
for (const name of TRAINING) tables.push(await tablesOf(name));
save(packagePath(RELEASE_MODEL_PATH), tables.flat());
for (const [place, name] of TRAINING.entries()) save(heldOutPath(name), tables.toSpliced(place, 1).flat());
