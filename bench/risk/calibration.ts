// Predicted beside observed rates in the held-out projects. Each change is scored with what was known when it was made.
import { calibrate, calibrationError } from '../../src/learning/calibration.ts';
import { auc } from '../../src/learning/measures.ts';
import { replay } from '../../src/risk/backtest.ts';
import { SCORED_LEVELS } from '../../src/risk/model/levels.ts';
import { modelFor } from '../../src/risk/model/repository-model.ts';
import { netProbability, rowOf, shippedProbabilities } from '../../src/risk/model/shipped-model.ts';
import { meanOf } from '../../src/totals.ts';
import { printTable } from './figures.ts';
import { netSamplesOf } from './net-changes.ts';
import { contextOf, nameOf, projectsOf, withHistory } from './project.ts';

const NET_CHANGES_PER_PROJECT = 600;

interface Outcome {
  probability: number;
  buggy: boolean;
  /** Lines added. */
  size: number;
}

function figures(outcomes: Outcome[]) {
  const labels = outcomes.map(({ buggy }) => Number(buggy));
  const probabilities = outcomes.map(({ probability }) => probability);
  return {
    changes: outcomes.length,
    observed: meanOf(outcomes, ({ buggy }) => buggy),
    predicted: meanOf(outcomes, ({ probability }) => probability),
    error: calibrationError(probabilities, labels),
    auc: auc(probabilities, labels),
    aucOfSize: auc(
      outcomes.map(({ size }) => size),
      labels,
    ),
  };
}

const commits: (Outcome & { level: string })[] = [];
const nets: (Outcome & { parts: number })[] = [];
const byProject: Record<string, ReturnType<typeof figures>> = {};
for (const project of projectsOf('held out')) {
  const netSamples = await netSamplesOf(project, NET_CHANGES_PER_PROJECT);
  await withHistory(project, async (history, tip) => {
    const context = contextOf(history);
    const { shipped } = context;
    const mature = (await replay(context, tip)).filter((each) => each.mature);
    const own = mature.map((each) => ({ ...each, size: each.rules.productionLinesAdded }));
    commits.push(...own);
    byProject[nameOf(project)] = figures(own);
    for (const { base, features, commits: count, parts, buggy } of netSamples) {
      const [score] = shippedProbabilities(shipped, [rowOf(shipped, features)]);
      const single = calibrate((await modelFor(context, base)).calibration, score!);
      nets.push({ probability: netProbability(shipped.net, single, count), buggy, size: features.reviewAdded!, parts });
    }
  });
}

printTable('Commits of each project, beside production lines added', byProject);
printTable('Pooled. The size of a net change is its added lines to review', {
  Commits: figures(commits),
  'Commits that change behaviour': figures(commits.filter(({ probability }) => probability > 0)),
  'Changes of several commits': figures(nets),
  'Of which several change behaviour': figures(nets.filter(({ parts }) => parts > 1)),
});
const levels = SCORED_LEVELS.map((level) => {
  const { changes, observed, predicted } = figures(commits.filter((each) => each.level === level));
  return [level, { share: changes / commits.length, predicted, observed }];
});
printTable('Levels', Object.fromEntries(levels));
