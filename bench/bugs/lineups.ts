import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { groupBy } from '../../src/collections.ts';
import { CLUES } from '../../src/history/bugs/clues.ts';
import { newestFirst } from '../../src/history/bugs/suspects.ts';
import { traceFix } from '../../src/history/bugs/trace.ts';
import { openHistory } from '../../src/history/history.ts';
import type { History } from '../../src/history/types.ts';
import { CACHE, findClone, openClone } from '../corpus.ts';
import { type CaseSet, type OriginCase, originCases } from './origin-cases.ts';
import { plainSzz } from './plain-szz.ts';

/** All that the benchmark needs of one fix, so that weights can be fitted and scored without an index. */
export interface Lineup extends OriginCase {
  suspects: { commit: string; clues: number[] }[];
  /** What plain blame names, newest first. */
  blamed: string[];
}

/** Leaves out, and says so, the cases of a repository that is not cloned, and with `indexedOnly` those not yet indexed. */
export async function extractLineups(set: CaseSet, indexedOnly: boolean): Promise<void> {
  const lineups: Lineup[] = [];
  for (const [name, cases] of groupBy(await originCases(set), ({ repository }) => repository)) {
    const own = findClone(name) ? await lineupsIn(name, cases, indexedOnly) : [];
    if (own.length < cases.length) console.log(`Left out: ${cases.length - own.length} of ${cases.length} in ${name}`);
    lineups.push(...own);
  }
  mkdirSync(CACHE, { recursive: true });
  writeFileSync(fileOf(set), JSON.stringify(lineups));
}

export function readLineups(set: CaseSet): Lineup[] {
  return JSON.parse(readFileSync(fileOf(set), 'utf8'));
}

function fileOf(set: CaseSet): string {
  return join(CACHE, `origins-${set}.json`);
}

async function lineupsIn(name: string, cases: readonly OriginCase[], indexedOnly: boolean): Promise<Lineup[]> {
  const repository = await openClone(name);
  const history = await openHistory(repository, { cache: CACHE, workers: 1 });
  if (!indexedOnly) await history.index(cases.map(({ fix }) => fix));
  const lineups: Lineup[] = [];
  for (const known of cases) if (history.has(known.fix)) lineups.push(await lineupOf(history, known));
  await history.close();
  await repository.close();
  return lineups;
}

/** `traceFix` sees neither the fix's message nor a report date. */
async function lineupOf(history: History, known: OriginCase): Promise<Lineup> {
  const { suspectFacts } = await traceFix(history, known.fix);
  return {
    ...known,
    suspects: suspectFacts.map((facts) => ({ commit: facts.commit.id, clues: CLUES.map((clue) => clue.value(facts)) })),
    blamed: newestFirst(history, await plainSzz(history.repository, known.fix)),
  };
}
