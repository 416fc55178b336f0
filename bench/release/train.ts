// Rebuilds models/release.json. Usage: npx tsx bench/release/train.ts
import { writeFileSync } from 'node:fs';
import { packagePath } from '../../src/package-path.ts';
import { RELEASE_MODEL_PATH } from '../../src/release/shipped.ts';
import { trainRelease } from './training.ts';

const rounded = (_: string, value: unknown): unknown =>
  typeof value === 'number' ? Number(value.toPrecision(5)) : value;
writeFileSync(packagePath(RELEASE_MODEL_PATH), `${JSON.stringify(await trainRelease(), rounded)}\n`);
