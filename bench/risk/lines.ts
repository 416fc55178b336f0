// How often a faulty line is among the first five, in commits with over 50 lines to review.
import { groupBy } from '../../src/collections.ts';
import { boostedLogOdds } from '../../src/learning/boosting.ts';
import { bootstrap } from '../../src/learning/bootstrap.ts';
import { meanOf, sumOf } from '../../src/totals.ts';
import { printTable, withInterval } from './figures.ts';
import { modelWithout } from './folds.ts';
import { type LineSample, type Sample, trainingSamples } from './samples.ts';

const TOP = 5;
const FEWEST_LINES = 51;

/** That five lines drawn at random hold a faulty one. */
function chance({ lines }: Sample): number {
  const clean = sumOf(lines, ({ faulty }) => !faulty);
  let miss = 1;
  for (let drawn = 0; drawn < TOP; drawn++) miss *= Math.max(0, clean - drawn) / (lines.length - drawn);
  return 1 - miss;
}

function hits(lines: LineSample[], score: (line: LineSample) => number): boolean {
  const ranked = lines.map((line) => ({ ...line, score: score(line) })).sort((a, b) => b.score - a.score);
  return ranked.slice(0, TOP).some(({ faulty }) => faulty);
}

const RANKINGS: Record<string, (sample: Sample) => number | boolean> = {
  'Any five': chance,
  'The five longest': ({ lines }) => hits(lines, ({ tokens }) => tokens),
  'Foreshock, repository left out': ({ lines, project }) =>
    hits(lines, ({ row }) => boostedLogOdds(modelWithout(project).lines, row)),
};

const samples = (await trainingSamples()).filter(({ lines }) => lines.length >= FEWEST_LINES);
const sets = {
  'listed causes of regressions': samples.filter(({ regression }) => regression === 'listed'),
  'mined causes of regressions': samples.filter(({ regression }) => regression === 'mined'),
  'buggy test commits of JIT-Defects4J': samples.filter(
    ({ blame, regression }) => blame?.timeSplit === 'test' && !regression,
  ),
};
for (const [name, some] of Object.entries(sets)) {
  const byProject = [...groupBy(some, ({ project }) => project).values()];
  const rows = Object.entries(RANKINGS).map(([ranking, hit]) => {
    const results = byProject.map((own) => own.map((each) => ({ hit: hit(each), chance: chance(each) })));
    const estimates = bootstrap(results, (sample) => {
      const share = meanOf(sample.flat(), (each) => each.hit);
      return { share, timesChance: share / meanOf(sample.flat(), (each) => each.chance) };
    });
    return [ranking, withInterval(estimates)];
  });
  printTable(`A faulty line among the first ${TOP}, in ${some.length} ${name}`, Object.fromEntries(rows));
}
