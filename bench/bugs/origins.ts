// Which commit caused each bug, with messages hidden: what each step adds, beside plain SZZ.
// Usage: tsx bench/bugs/origins.ts [--rosa] [--fit]
import { parseArgs } from 'node:util';
import { CLUES } from '../../src/history/bugs/clues.ts';
import { ASSERTED, confidences, rankSuspects } from '../../src/history/bugs/ranking.ts';
import { newestFirst, type Suspect } from '../../src/history/bugs/suspects.ts';
import { traceFix } from '../../src/history/bugs/trace.ts';
import type { Cause } from '../../src/history/bugs/types.ts';
import type { History } from '../../src/history/types.ts';
import { bootstrap } from '../../src/learning/bootstrap.ts';
import { fitClues, type Lineup, logOdds } from './fit-clues.ts';
import { indexedCases, type OriginCase, originCases } from './origin-cases.ts';
import { plainSzz } from './plain-szz.ts';

const RANKED = 'Ranked and asserted (Foreshock)';

interface Traced {
  /** The commits that each method names. */
  answers: Record<string, string[]>;
  causes: Cause[];
  suspects: string[];
  lineup: Lineup;
}

interface Result extends OriginCase {
  traced: Traced[];
}

/** `traceFix` and `rankSuspects` see neither the fix's message nor a report date. */
async function trace(history: History, fix: string, inducing: readonly string[]): Promise<Traced> {
  const { suspectFacts } = await traceFix(history, fix);
  const origin = rankSuspects(suspectFacts);
  function where(test: (suspect: Suspect) => unknown): string[] {
    return suspectFacts.filter(({ suspect }) => test(suspect)).map(({ commit }) => commit.id);
  }
  const plain = await plainSzz(history.repository, fix);
  const traced = where(({ deleted }) => deleted.length);
  const withAdditions = traced.length > 0 ? traced : where(({ adjacent }) => adjacent.length);
  const causes = [...origin.inducing, ...origin.candidates];
  const suspects = where(() => true);
  return {
    answers: {
      'Plain SZZ': plain,
      'Plain SZZ, newest only (R-SZZ)': newestFirst(history, plain).slice(0, 1),
      'Without test lines': await plainSzz(history.repository, fix, { tests: false }),
      "Without the fix's refactoring and cosmetic lines": where(({ blamed }) => blamed),
      'Traced through discounted lines': traced,
      'With fixes that only add lines': withAdditions,
      'The newest of those': withAdditions.slice(0, 1),
      [RANKED]: origin.inducing.map(({ commit }) => commit),
      'The whole candidate list': causes.map(({ commit }) => commit),
    },
    causes,
    suspects,
    lineup: {
      clues: suspectFacts.map((facts) => CLUES.map((clue) => clue.value(facts))),
      guilty: suspects.map((commit) => inducing.includes(commit)),
    },
  };
}

/** Pooled over cases. A bug with several fixes is answered by what all of them name. */
function score(results: readonly Result[], method: string): Record<'precision' | 'recall' | 'f1', number> {
  let [right, named, causes] = [0, 0, 0];
  for (const { traced, inducing } of results) {
    const answer = new Set(traced.flatMap(({ answers }) => answers[method]!));
    right += inducing.filter((commit) => answer.has(commit)).length;
    named += answer.size;
    causes += inducing.length;
  }
  return { precision: right / named, recall: right / causes, f1: (2 * right) / (named + causes) };
}

function report(title: string, results: readonly Result[]): void {
  console.log(`\n| ${title}, ${results.length} bugs | Precision | Recall | F1 | 95% interval |`);
  for (const method of Object.keys(results[0]!.traced[0]!.answers)) {
    const { precision, recall, f1 } = bootstrap(results, (sample) => score(sample, method));
    const figures = [precision, recall, f1].map(({ value }) => value.toFixed(3));
    console.log(`| ${method} | ${figures.join(' | ')} | ${f1.low.toFixed(2)} to ${f1.high.toFixed(2)} |`);
  }
}

function reportCalibration(results: readonly Result[]): void {
  const causes = results.flatMap(({ traced, inducing }) =>
    traced.flatMap(({ causes }) =>
      causes.map(({ commit, confidence }) => ({ confidence, right: inducing.includes(commit) })),
    ),
  );
  console.log('\n| Confidence | Suspects | True causes |');
  for (const [low, high] of [
    [0, 0.1],
    [0.1, 0.3],
    [0.3, 0.6],
    [0.6, 1],
  ] as const) {
    const band = causes.filter(({ confidence }) => confidence > low && confidence <= high);
    console.log(`| ${low} to ${high} | ${band.length} | ${band.filter(({ right }) => right).length} |`);
  }
}

/** Also answers each repository with weights fitted on the others. */
function refit(results: readonly Result[]): void {
  function weightsFrom(training: readonly Result[]): number[] {
    return fitClues(training.flatMap(({ traced }) => traced.map(({ lineup }) => lineup)));
  }
  const names = ['base', ...CLUES.map(({ name }) => name)];
  for (const [at, weight] of weightsFrom(results).entries()) console.log(`${weight.toFixed(2)} ${names[at]}`);
  for (const name of new Set(results.map(({ repository }) => repository))) {
    const weights = weightsFrom(results.filter(({ repository }) => repository !== name));
    for (const { answers, suspects, lineup } of results.flatMap((result) =>
      result.repository === name ? result.traced : [],
    )) {
      const confidence = confidences(lineup.clues.map((clues) => logOdds(weights, clues)));
      answers['Ranked, fitted without the repository'] = suspects.filter((_, at) => confidence[at]! >= ASSERTED);
    }
  }
}

const { values } = parseArgs({
  options: { rosa: { type: 'boolean' }, fit: { type: 'boolean' } },
});
if (values.rosa && values.fit) throw new Error("Rosa's cases are held out: never fit on them.");
const results: Result[] = [];
for await (const [known, history] of indexedCases(originCases(values.rosa ? 'rosa' : 'tuning'))) {
  const traced: Traced[] = [];
  for (const fix of known.fixes) traced.push(await trace(history, fix, known.inducing));
  results.push({ ...known, traced });
}
if (values.fit) refit(results);
const oracles = new Set(results.map(({ oracle }) => oracle));
for (const name of oracles)
  report(
    name,
    results.filter(({ oracle }) => oracle === name),
  );
if (oracles.size > 1) report('Pooled', results);
reportCalibration(results);
