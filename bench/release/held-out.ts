import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type ShippedModel, shippedModel } from '../../src/release/ranking/shipped-model.ts';
import { CACHE } from '../corpus.ts';

export const TRAINING = ['nutch', 'zookeeper', 'tika', 'maven', 'openjpa'];

export function heldOutPath(name: string): string {
  return join(CACHE, `release-model-without-${name}.json`);
}

/** A model that has never seen the project. */
export function modelWithout(name: string): ShippedModel {
  if (!TRAINING.includes(name)) return shippedModel();
  if (!existsSync(heldOutPath(name))) throw new Error('Run bench/release/train.ts first.');
  return JSON.parse(readFileSync(heldOutPath(name), 'utf8'));
}
