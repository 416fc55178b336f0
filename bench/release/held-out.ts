import { type ShippedModel, shippedModel } from '../../src/release/ranking/shipped-model.ts';
import { TRAINING } from './projects.ts';
import { type Tables, tablesOf } from './tables.ts';
import { trainStanding } from './training.ts';

export async function trainingTables(): Promise<Tables[]> {
  const tables: Tables[] = [];
  for (const name of TRAINING) tables.push(...(await tablesOf(name)));
  return tables;
}

/** A model whose standing risk, breakage and surprise have never seen the project. */
export async function modelWithout(name: string): Promise<ShippedModel> {
  if (!TRAINING.includes(name)) return shippedModel();
  return { ...shippedModel(), ...trainStanding((await trainingTables()).filter(({ project }) => project !== name)) };
}
