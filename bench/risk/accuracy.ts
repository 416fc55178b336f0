// Commit risk on the test rows of JIT-Defects4J, beside simple baselines.
import { predictLogistic, trainLogistic } from '../../src/learning/logistic.ts';
import { auc, bestF1Threshold, classification } from '../../src/learning/measures.ts';
import { effortAware } from '../../src/risk/backtest.ts';
import { commitRisks } from '../../src/risk/model/commit-scores.ts';
import { shippedModel } from '../../src/risk/model/shipped-model.ts';
import { labelsOf, printTable, rankingWithIntervals } from './figures.ts';
import type { Part } from './labels.ts';
import { contextOf, nameOf, projectsOf, withHistory } from './project.ts';
import { type Sample, trainingSamples } from './samples.ts';
import { scoresOf, trainEnsemble } from './training.ts';

type Scorer = (samples: Sample[]) => number[];

/** Kamei's 14, and the kinds of token in new and edited lines. */
const COUNTS = /^(new|edited)\.|^(ns|nd|nf|entropy|la|ld|lt|fix|ndev|age|nuc|exp|rexp|sexp)$/;

const all = await trainingSamples();
const labelled = all.filter(({ blame }) => blame);
const test = labelled.filter(({ blame }) => blame!.timeSplit === 'test');

function logistic(known: Sample[]): Scorer {
  const names = shippedModel().columns.filter((name) => COUNTS.test(name));
  const rowOf = ({ features }: Sample) => names.map((name) => Math.log1p(features![name]!));
  const modelled = known.filter(({ features }) => features);
  const model = trainLogistic({ rows: modelled.map(rowOf), labels: labelsOf(modelled) }, { ridge: 10 });
  return (samples) => samples.map((each) => (each.features ? predictLogistic(model, [rowOf(each)])[0]! : 0));
}

function baselines(known: Sample[]): Record<string, Scorer> {
  return {
    'Lines added': (samples) => samples.map(({ blame }) => blame!.added),
    'Added lines to review': (samples) => samples.map(({ features }) => features?.reviewAdded ?? 0),
    'Logistic on counts': logistic(known),
  };
}

function table<Value>(rows: Record<string, Value>, figures: (value: Value) => Record<string, number | string>) {
  return Object.fromEntries(Object.entries(rows).map(([name, value]) => [name, figures(value)]));
}

/** Trains on the training rows alone, because the validation rows choose the threshold. */
function thresholded(column: 'timeSplit' | 'split') {
  const part = (name: Part) => labelled.filter(({ blame }) => blame![column] === name);
  const model = trainEnsemble(all.filter(({ blame }) => !blame || blame[column] === 'train'));
  return table<Scorer>({ ...baselines(part('train')), Foreshock: (samples) => scoresOf(model, samples) }, (scorer) => {
    const threshold = bestF1Threshold(scorer(part('valid')), labelsOf(part('valid')));
    const [values, labels] = [scorer(part('test')), labelsOf(part('test'))];
    return { auc: auc(values, labels), ...classification(values, labels, threshold) };
  });
}

const simple = baselines(labelled.filter(({ blame }) => blame!.timeSplit !== 'test'));
const scores = Object.fromEntries(Object.entries(simple).map(([name, scorer]) => [name, scorer(test)]));
scores['Shipped model'] = scoresOf(shippedModel(), test);
const shifted: number[] = [];
for (const project of projectsOf('training')) {
  const ids = test.filter((each) => each.project === nameOf(project)).map(({ commit }) => commit);
  if (ids.length > 0) shifted.push(...(await withHistory(project, (history) => commitRisks(contextOf(history), ids))));
}
scores['Shifted to each repository, as risk prints it'] = shifted;

printTable(
  `By date: ${test.length} test commits`,
  table(scores, (values) => rankingWithIntervals(values, test)),
);
const efforts = test.map(({ blame }) => blame!.added + blame!.deleted);
printTable(
  'Effort-aware measures',
  table({ Constant: test.map(() => 1), ...scores }, (values) => effortAware(values, labelsOf(test), efforts)),
);
printTable('F1 by date', thresholded('timeSplit'));
printTable("F1 on the benchmark's own split, which leaks time", thresholded('split'));
