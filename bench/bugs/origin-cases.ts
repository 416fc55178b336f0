import { groupBy } from '../../src/collections.ts';
import { readCsv } from '../corpus.ts';
import { nameOf, projectsOf } from '../risk/project.ts';
import { minedRegressions, minedRepositories } from './mining/corpus.ts';

export type CaseSet = 'tuning' | 'test' | 'rosa';

/** A fix with its known causes. */
export interface OriginCase {
  repository: string;
  fix: string;
  causes: string[];
}

/** The clues and their weights are chosen on these, and on the mined cases of the commit model's training projects. */
const TUNING = new Set([
  'alibaba/fastjson',
  'jhy/jsoup',
  'jmrozanec/cron-utils',
  'crawler-commons/crawler-commons',
  'lemire/javaewah',
  'apache/commons-compress',
  'apache/commons-cli',
  'apache/commons-codec',
  'apache/commons-lang',
  'brettwooldridge/HikariCP',
]);

/** A user's report: the cause added a field, and the fix makes an older method reset it. */
const REPORTED = {
  repository: 'brettwooldridge/HikariCP',
  fix: 'bdfeee96e020a576e299687f42fe64494d1a6762',
  cause: 'c48ccf6e12f13827914cde3cab209324d1e78009',
};

type Pair = typeof REPORTED;

export async function originCases(set: CaseSet): Promise<OriginCase[]> {
  const pairs = await pairsOf(set);
  return [...groupBy(pairs, ({ fix }) => fix)].map(([fix, own]) => ({
    repository: own[0]!.repository,
    fix,
    causes: [...new Set(own.map(({ cause }) => cause))],
  }));
}

async function pairsOf(set: CaseSet): Promise<Pair[]> {
  if (set === 'rosa') return published('rosa');
  const regressions = readCsv<Pair>('regressions.csv');
  if (set === 'test') return regressions.filter((pair) => !isTuning(pair));
  const training = new Set(projectsOf('training').map(nameOf));
  const mined = await minedRegressions(minedRepositories().filter(({ repository }) => training.has(repository)));
  return [...[...regressions, ...published('fonte'), REPORTED].filter(isTuning), ...mined];
}

function isTuning({ repository }: { repository: string }): boolean {
  return TUNING.has(repository);
}

function published(source: string): Pair[] {
  return readCsv('bug-origins.csv')
    .filter(({ oracle }) => oracle!.startsWith(source))
    .flatMap((row) =>
      row.inducing_shas!.split(';').map((cause) => ({ repository: row.repo!, fix: row.fix_shas!, cause })),
    );
}
