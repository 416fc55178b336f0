import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { openBugs } from '../../src/history/bugs/bugs.ts';
import { openHistory } from '../../src/history/history.ts';
import type { History } from '../../src/history/types.ts';
import { fingerprint, type RiskContext, riskContext } from '../../src/risk/context.ts';
import { type ShippedModel, shippedModel } from '../../src/risk/model/shipped-model.ts';
import { CACHE, openClone } from '../corpus.ts';

/** As `owner/name@revision`. Nothing was trained, tuned or chosen on those that are held out. */
export function projectsOf(role: 'training' | 'held out'): string[] {
  const rows: Record<string, string>[] = parse(readFileSync(new URL('projects.csv', import.meta.url)), {
    columns: true,
  });
  return rows.filter((row) => row.role === role).map(({ repository, commit }) => `${repository}@${commit}`);
}

/** Runs `use` on a clone, indexed up to its default branch or, for `owner/name@revision`, up to that revision. */
export async function withHistory<Result>(project: string, use: (history: History, tip: string) => Promise<Result>) {
  const [name, revision = 'HEAD'] = project.split('@');
  const repository = await openClone(name!);
  const history = await openHistory(repository, { cache: CACHE });
  try {
    const tip = await repository.resolve(revision);
    await history.index([tip]);
    return await use(history, tip);
  } finally {
    await history.close();
    await repository.close();
  }
}

/** As a user without a tracker has it: fixes come from messages and changelogs. */
export function contextOf(history: History, shipped: ShippedModel = shippedModel()): RiskContext {
  const context = riskContext(history, openBugs(history));
  return shipped === context.shipped ? context : { ...context, shipped, id: fingerprint([context.id, shipped.id]) };
}

/** `owner/name`, without a revision. */
export function nameOf(project: string): string {
  return project.split('@')[0]!;
}
