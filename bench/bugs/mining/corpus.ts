import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { openClone } from '../../corpus.ts';
import { mineRegressions, type Regression } from './miner.ts';

export interface MinedRepository {
  repository: string;
  /** The last commit that is read. */
  commit: string;
  kind: 'library' | 'application';
}

/** Those with the most regressions for each commit come first. */
export function minedRepositories(): MinedRepository[] {
  return parse(readFileSync(new URL('repositories.csv', import.meta.url)), { columns: true });
}

export async function minedRegressions(
  repositories = minedRepositories(),
): Promise<(Regression & { repository: string })[]> {
  const all = [];
  for (const { repository, commit } of repositories) {
    const clone = await openClone(repository);
    for (const regression of await mineRegressions(clone, repository, commit)) all.push({ repository, ...regression });
    await clone.close();
  }
  return all;
}
