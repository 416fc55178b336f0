// Which commit caused each bug, with messages hidden, beside plain SZZ and R-SZZ.
// Usage: tsx bench/bugs/origins.ts tuning|test|rosa [--indexed | --again]
// --indexed takes only the fixes that are indexed already. --again scores the last run's cases with today's weights.
import { parseArgs } from 'node:util';
import { groupBy } from '../../src/collections.ts';
import { ASSERTED, confidences, logOddsOf } from '../../src/history/bugs/ranking.ts';
import { bootstrap } from '../../src/learning/bootstrap.ts';
import { extractLineups, type Lineup, readLineups } from './lineups.ts';

type Method = (lineup: Lineup) => string[];

const METHODS: Record<string, Method> = {
  'Plain SZZ': ({ blamed }) => blamed,
  'R-SZZ': ({ blamed }) => blamed.slice(0, 1),
  Foreshock: (lineup) => ranked(lineup).flatMap(({ commit, confidence }) => (confidence >= ASSERTED ? [commit] : [])),
  'All suspects': ({ suspects }) => suspects.map(({ commit }) => commit),
};
const BANDS = [0, 0.1, ASSERTED, 0.6, 1];

function ranked({ suspects }: Lineup): { commit: string; confidence: number }[] {
  const all = confidences(suspects.map(({ clues }) => logOddsOf(clues)));
  return suspects.map(({ commit }, at) => ({ commit, confidence: all[at]! }));
}

/** Pooled over cases. */
function score(lineups: readonly Lineup[], method: Method): Record<'precision' | 'recall' | 'f1', number> {
  let [right, named, causes] = [0, 0, 0];
  for (const lineup of lineups) {
    const answer = method(lineup);
    right += lineup.causes.filter((commit) => answer.includes(commit)).length;
    named += answer.length;
    causes += lineup.causes.length;
  }
  return { precision: right / named, recall: right / causes, f1: (2 * right) / (named + causes) };
}

function report(lineups: readonly Lineup[]): void {
  const repositories = [...groupBy(lineups, ({ repository }) => repository).values()];
  console.log(`\n| ${lineups.length} fixes in ${repositories.length} repositories | Precision | Recall | F1 | 95% |`);
  for (const [name, method] of Object.entries(METHODS)) {
    const { precision, recall, f1 } = bootstrap(repositories, (sample) => score(sample.flat(), method));
    const figures = [precision, recall, f1].map(({ value }) => value.toFixed(3));
    console.log(`| ${name} | ${figures.join(' | ')} | ${f1.low.toFixed(2)} to ${f1.high.toFixed(2)} |`);
  }
  console.log("\n| Repository | Fixes | Foreshock's F1 | R-SZZ's |");
  for (const own of repositories.filter(({ length }) => length >= 5)) {
    const figures = [METHODS.Foreshock!, METHODS['R-SZZ']!].map((method) => score(own, method).f1.toFixed(2));
    console.log(`| ${own[0]!.repository} | ${own.length} | ${figures.join(' | ')} |`);
  }
  console.log('\n| Confidence | Suspects | True causes |');
  const suspects = lineups.flatMap((lineup) =>
    ranked(lineup).map(({ commit, confidence }) => ({ confidence, right: lineup.causes.includes(commit) })),
  );
  for (const [at, high] of BANDS.slice(1).entries()) {
    const band = suspects.filter(({ confidence }) => confidence > BANDS[at]! && confidence <= high);
    console.log(`| ${BANDS[at]} to ${high} | ${band.length} | ${band.filter(({ right }) => right).length} |`);
  }
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { indexed: { type: 'boolean', default: false }, again: { type: 'boolean' } },
});
const [set] = positionals;
if (set !== 'tuning' && set !== 'test' && set !== 'rosa') throw new Error('Name the cases: tuning, test or rosa.');
if (!values.again) await extractLineups(set, values.indexed);
report(readLineups(set));
