import { join } from 'node:path';
import { gitRecords } from '../../src/git/process.ts';
import { openHistory } from '../../src/history/history.ts';
import type { History } from '../../src/history/types.ts';
import { CACHE, openClone, readCsv } from '../corpus.ts';
import { focusOn } from './focus.ts';

/** A bug with its known causes. */
export interface OriginCase {
  oracle: string;
  repository: string;
  fixes: string[];
  inducing: string[];
}

export function originCases(set: 'tuning' | 'rosa'): OriginCase[] {
  return readCsv('bug-origins.csv')
    .filter(({ oracle }) => oracle!.startsWith('rosa') === (set === 'rosa'))
    .map((row) => ({
      oracle: row.oracle!,
      repository: row.repo!,
      fixes: row.fix_shas!.split(';'),
      inducing: row.inducing_shas!.split(';'),
    }));
}

/**
 * Yields each case with its repository's history, smallest repository first. A history of more than `focusAbove`
 * commits is indexed only for the files that its fixes lead to.
 */
export async function* indexedCases(
  cases: readonly OriginCase[],
  focusAbove: number,
): AsyncGenerator<[OriginCase, History]> {
  const repositories = [];
  for (const name of new Set(cases.map(({ repository }) => repository))) {
    const own = cases.filter(({ repository }) => repository === name);
    const tips = own.flatMap(({ fixes }) => fixes);
    const repository = await openClone(name);
    const [count] = await gitRecords(repository.location.sandbox, ['rev-list', '--count', ...tips]);
    await repository.close();
    repositories.push({ name, own, tips, commits: Number(count) });
  }
  for (const { name, own, tips, commits } of repositories.sort((a, b) => a.commits - b.commits)) {
    const focused = commits > focusAbove;
    console.error(`${name}: ${commits} commits${focused ? ', focused' : ''}`);
    const repository = await openClone(name);
    const history = await openHistory(repository, { cache: focused ? join(CACHE, 'focused') : CACHE, workers: 1 });
    if (focused && (await history.unindexed(tips)) > 0) await focusOn(repository, tips);
    await history.index(tips);
    for (const known of own) yield [known, history];
    await history.close();
    await repository.close();
  }
}
