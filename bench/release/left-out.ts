// Calibration, breakage and surprise on the training projects, each left out in turn.
// Usage: npx tsx bench/release/left-out.ts
import { mean } from 'simple-statistics';
import { auc } from '../../src/learning/measures.ts';
import { LEVELS } from '../../src/release/code/code.ts';
import { MIN_DEFECTIVE } from '../../src/release/dataset/examples.ts';
import { FACTORS } from '../../src/release/impact/factors.ts';
import { type ImpactModel, predictImpact } from '../../src/release/impact/model.ts';
import { expectedRate } from '../../src/release/ranking/probabilities.ts';
import { YEAR } from '../../src/release/time.ts';
import { sumOf } from '../../src/totals.ts';
import { trainingTables } from './held-out.ts';
import { TRAINING } from './projects.ts';
import { printTable } from './table.ts';
import { impactRows, trainImpactOn, trainLevel, trainRate } from './training.ts';

const MIN_EXAMPLES = 3;
const FOLDS = 4;
const CHOICES = [FACTORS, FACTORS.slice(0, -1)];
const all = await trainingTables();

const calibration = LEVELS.map((level) => {
  const projects = TRAINING.map((name) => {
    const rate = trainRate(all.filter(({ project }) => project !== name).map((release) => release[level]));
    const own = all.filter(({ project }) => project === name).map((release) => release[level]);
    const expected = sumOf(own, ({ pace }) => pace.entries * expectedRate(pace, rate));
    return { expected, observed: sumOf(own, (table) => table.fixedWithinAYear) };
  });
  const ratios = projects.map(({ expected, observed }) => expected / observed);
  const totals = [sumOf(projects, (each) => each.expected), sumOf(projects, (each) => each.observed)];
  return [level, ...totals, Math.min(...ratios), Math.max(...ratios)];
});
printTable('Fixed within a year', ['level', 'expected', 'observed', 'lowest ratio', 'highest'], calibration);

const figures = { breakage: [] as number[][], surprise: [] as number[][] };
for (let fold = 0; fold < FOLDS; fold++) {
  const others = all.filter(({ project }) => TRAINING.indexOf(project) % FOLDS !== fold);
  const files = trainLevel(others.map((release) => release.files));
  for (const kind of ['breakage', 'surprise'] as const) {
    const shipped = CHOICES.map((factors) => trainImpactOn(others, kind, files, factors));
    for (const release of all.filter((each) => !others.includes(each))) {
      const labels = release.impact[kind];
      if (!labels || sumOf(labels, Number) < MIN_EXAMPLES) continue;
      // A label takes a year to be known.
      const earlier = all
        .filter(({ project, time }) => project === release.project && time <= release.time - YEAR)
        .slice(-3);
      const examples = sumOf(earlier, ({ impact }) => sumOf(impact[kind] ?? [], Number));
      const own =
        examples < MIN_DEFECTIVE ? [] : CHOICES.map((factors) => trainImpactOn(earlier, kind, files, factors));
      const rows = impactRows(release, files);
      const aucOf = (model: ImpactModel): number => auc(predictImpact(model, rows, FACTORS), labels);
      const size = auc(
        rows.map((row) => row[FACTORS.indexOf('file_size')]!),
        labels,
      );
      figures[kind].push([size, ...[...shipped, ...own].map(aucOf)]);
    }
  }
}
const rows = Object.entries(figures).flatMap(([kind, releases]) =>
  (['few', 'enough'] as const).map((examples) => {
    const some = releases.filter((each) => each.length > 1 + CHOICES.length === (examples === 'enough'));
    return [
      `${kind}, ${examples} examples`,
      `${some.length}`,
      ...some[0]!.map((_, at) => mean(some.map((each) => each[at]!))),
    ];
  }),
);
printTable('Mean AUC, with 16 factors and with 15', ['', 'releases', 'size', 'shipped', '15', 'own', '15'], rows);
