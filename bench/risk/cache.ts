import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ANALYSIS_VERSION } from '../../src/changes/version.ts';
import { CACHE } from '../corpus.ts';

/** Keeps what is slow to read. Delete the folder `risk-samples` after a change to a feature or to the tracing of fixes. */
export async function cached<Value>(name: string, compute: () => Promise<Value>): Promise<Value> {
  const path = join(CACHE, 'risk-samples', `${name.replace('/', '+')}-${ANALYSIS_VERSION}.json`);
  if (!existsSync(path)) {
    const value = await compute();
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, JSON.stringify(value));
  }
  return JSON.parse(readFileSync(path, 'utf8'));
}
