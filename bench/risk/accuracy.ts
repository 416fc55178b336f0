// Commit risk on the test rows of JIT-Defects4J, beside lines added.
import { sampleRankCorrelation, sum } from 'simple-statistics';
import { groupBy } from '../../src/collections.ts';
import { auc, bestF1Threshold, classification } from '../../src/learning/measures.ts';
import { effortAware } from '../../src/risk/backtest.ts';
import { commitRisks } from '../../src/risk/model/commit-scores.ts';
import { shippedModel } from '../../src/risk/model/shipped-model.ts';
import { sumOf } from '../../src/totals.ts';
import { printTable, ranking, rankingWithIntervals } from './figures.ts';
import { contextOf, withHistory } from './project.ts';
import { type CommitSample, type Part, readSamples } from './samples.ts';
import { labelsOf, scoresOf, trainEnsemble } from './training.ts';

type Scorer = (samples: CommitSample[]) => number[];

const { commits } = await readSamples();
const test = commits.filter(({ timeSplit }) => timeSplit === 'test');
const known = commits.filter(({ timeSplit }) => timeSplit !== 'test');
const linesAdded: Scorer = (samples) => samples.map(({ added }) => added);

const scores: Record<string, number[]> = {
  'Lines added': linesAdded(test),
  'Shipped model': scoresOf(shippedModel(), test),
  'Shipped model, project left out': [],
  'Recalibrated to each repository': [],
};
for (const [project, rows] of groupBy(test, (sample) => sample.project)) {
  const unseen = trainEnsemble(known.filter((sample) => sample.project !== project));
  scores['Shipped model, project left out']!.push(...scoresOf(unseen, rows));
  const ids = rows.map(({ commit }) => commit);
  scores['Recalibrated to each repository']!.push(
    ...(await withHistory(`${project}@${ids.at(-1)}`, (history) => commitRisks(contextOf(history), ids))),
  );
}

function table(all: Record<string, number[]>, figures: (values: number[]) => Record<string, number | string>) {
  return Object.fromEntries(Object.entries(all).map(([name, values]) => [name, figures(values)]));
}

function withinFifths(values: number[]): Record<string, number> {
  const bySize = [...test.keys()].sort((a, b) => test[a]!.added - test[b]!.added);
  const edges = [1, 2, 3, 4].map((fifth) => test[bySize[Math.floor((fifth * test.length) / 5)]!]!.added);
  const fifths = groupBy(bySize, (row) => edges.filter((edge) => test[row]!.added >= edge).length);
  const areas = [...fifths.values()].map((rows) => [
    `${test[rows[0]!]!.added}+ lines`,
    auc(
      rows.map((row) => values[row]!),
      labelsOf(rows.map((row) => test[row]!)),
    ),
  ]);
  return Object.fromEntries(areas);
}

/** What a user meets, who never compares commits of two repositories. Projects count by their buggy commits. */
function withinProjects(values: number[]): Record<string, number> {
  const projects = [...groupBy(test.keys(), (row) => test[row]!.project).values()]
    .map((rows) => ({ scores: rows.map((row) => values[row]!), labels: labelsOf(rows.map((row) => test[row]!)) }))
    .filter(({ labels }) => labels.includes(1));
  const total = sumOf(projects, ({ scores, labels }) => sum(labels) * auc(scores, labels));
  return { auc: total / sum(labelsOf(test)) };
}

/** Trains on the training rows alone, because the validation rows choose the threshold. */
function thresholded(column: 'timeSplit' | 'split') {
  const part = (name: Part) => commits.filter((sample) => sample[column] === name);
  const model = trainEnsemble(part('train'));
  function figures(scorer: Scorer) {
    const threshold = bestF1Threshold(scorer(part('valid')), labelsOf(part('valid')));
    const [values, labels] = [scorer(part('test')), labelsOf(part('test'))];
    return { auc: auc(values, labels), ...classification(values, labels, threshold) };
  }
  return { 'Lines added': figures(linesAdded), Foreshock: figures((samples) => scoresOf(model, samples)) };
}

const efforts = test.map(({ added, deleted }) => added + deleted);
printTable(
  `time_split: ${test.length} test commits`,
  table(scores, (values) => rankingWithIntervals(values, test)),
);
const reviewed = (_: unknown, row: number) => test[row]!.features !== null || !test[row]!.buggy;
printTable(
  `Without the ${test.length - test.filter(reviewed).length} of ${test.filter(({ buggy }) => buggy).length} buggy commits that have no production line to review`,
  table(scores, (values) => ranking(values.filter(reviewed), test.filter(reviewed))),
);
printTable('AUC within each project', table(scores, withinProjects));
printTable('AUC within each fifth by lines added', table(scores, withinFifths));
printTable(
  'Effort-aware measures, and rank correlation with lines added',
  table({ Constant: test.map(() => 1), ...scores }, (values) => ({
    ...effortAware(values, labelsOf(test), efforts),
    correlation: sampleRankCorrelation(values, linesAdded(test)),
  })),
);
printTable('F1 on time_split', thresholded('timeSplit'));
printTable("F1 on the benchmark's own split", thresholded('split'));
