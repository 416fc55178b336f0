// Models that never saw a project, for figures that leave it out.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { groupBy } from '../../src/collections.ts';
import { type ShippedModel, shippedModel } from '../../src/risk/model/shipped-model.ts';
import { sumOf } from '../../src/totals.ts';
import { CACHE } from '../corpus.ts';
import type { Sample } from './samples.ts';

/** A model, and the training projects that it leaves out. */
export interface Fold {
  projects: string[];
  model: ShippedModel;
}

const FOLDS = 5;
/** So that the projects without regressions are dealt out too. */
const PROJECT_WEIGHT = 3;

/** Groups of projects with about as many regressions each. */
export function dealProjects(samples: readonly Sample[], count = FOLDS): string[][] {
  const sizes = [...groupBy(samples, ({ project }) => project)]
    .map(([project, own]) => ({ project, size: PROJECT_WEIGHT + sumOf(own, ({ regression }) => !!regression) }))
    .sort((a, b) => b.size - a.size);
  const folds = Array.from({ length: count }, () => ({ projects: [] as string[], size: 0 }));
  for (const { project, size } of sizes) {
    const smallest = folds.reduce((a, b) => (b.size < a.size ? b : a));
    smallest.projects.push(project);
    smallest.size += size;
  }
  return folds.map(({ projects }) => projects);
}

function pathOf({ id }: ShippedModel): string {
  return join(CACHE, `risk-folds-${id}.json`);
}

export function saveFolds(shipped: ShippedModel, folds: Fold[]): void {
  writeFileSync(pathOf(shipped), JSON.stringify(folds));
}

let saved: Fold[] | undefined;

/** The shipped model's counterpart that was not trained on `owner/name`. Run `train.ts` first. */
export function modelWithout(project: string): ShippedModel {
  saved ??= JSON.parse(readFileSync(pathOf(shippedModel()), 'utf8')) as Fold[];
  return saved.find(({ projects }) => projects.includes(project))?.model ?? shippedModel();
}
