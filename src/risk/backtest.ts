import { bootstrap } from '../learning/bootstrap.ts';
import { calibrationError } from '../learning/calibration.ts';
import { densities, effortAtRecall, effortCurve, popt, recallAtEffort } from '../learning/effort.ts';
import { auc, classification, prAuc } from '../learning/measures.ts';
import { meanOf, sumOf } from '../totals.ts';
import { compare, type Judged, suggestGate } from './advice.ts';
import type { RiskContext } from './context.ts';
import { scoreCommits } from './model/commit-scores.ts';
import { buggyCommits, isMature } from './model/labels.ts';
import { SCORED_LEVELS } from './model/levels.ts';
import { buggyCount, FEWEST_BUGGY } from './model/recalibration.ts';
import type { Accuracy, CommitRisk, Evaluation } from './types.ts';

export interface Replayed extends CommitRisk, Judged {
  mature: boolean;
  added: number;
  /** Java lines added and deleted. */
  effort: number;
}

/** Every scored commit of a branch, with the score that it got at the time and what is known of it at the tip. */
export async function replay(context: RiskContext, tip: string): Promise<Replayed[]> {
  const { history, bugs } = context;
  const buggy = buggyCommits(await bugs.fixesAt(tip));
  const risks = await scoreCommits(context, history.ancestry(tip).commits);
  return risks
    .filter(({ level }) => level !== 'not scored')
    .map((risk) => {
      const { files } = history.touches(risk.commit);
      const added = sumOf(files, (file) => file.added);
      const production = context.production(history.commit(risk.commit));
      const mature = isMature(history.commit(risk.commit), history.commit(tip).committedAt);
      return {
        ...risk,
        buggy: buggy.has(risk.commit),
        mature,
        added,
        effort: added + sumOf(files, (file) => file.deleted),
        rules: {
          linesAdded: added,
          productionLinesAdded: sumOf(production, (file) => file.added),
          productionLinesChanged: sumOf(production, (file) => file.added + file.deleted),
          productionFiles: production.length,
        },
      };
    });
}

export async function backtestRisk(context: RiskContext, tip: string): Promise<Evaluation> {
  const all = await replay(context, tip);
  const mature = all.filter((each) => each.mature);
  const buggy = buggyCount(mature);
  const measurable = Math.min(buggy, mature.length - buggy) >= FEWEST_BUGGY;
  const counts = { commits: mature.length, buggy, tooRecent: all.length - mature.length };
  return { commit: tip, ...counts, figures: measurable ? figuresOf(mature) : null };
}

function figuresOf(commits: Replayed[]): Evaluation['figures'] {
  const high = sumOf(commits, ({ level }) => level === 'high');
  const large = commits.map(({ added }) => added).sort((a, b) => b - a)[high - 1] ?? Infinity;
  const { error } = bootstrap(commits, (sample) => {
    const probabilities = sample.map(({ probability }) => probability);
    return { error: calibrationError(probabilities, labelsOf(sample)) };
  });
  const comparison = compare(commits);
  return {
    foreshock: accuracy(commits, ({ probability, level }) => [probability, level === 'high']),
    linesAdded: accuracy(commits, ({ added }) => [added, added >= large]),
    comparison,
    gate: suggestGate(commits, comparison.rule),
    calibrationError: error,
    levels: SCORED_LEVELS.map((level) => {
      const alike = commits.filter((commit) => commit.level === level);
      const predicted = meanOf(alike, ({ probability }) => probability);
      return { level, commits: alike.length, predicted, observed: meanOf(alike, ({ buggy }) => buggy) };
    }),
  };
}

function accuracy(commits: Replayed[], predict: (commit: Replayed) => [score: number, flagged: boolean]): Accuracy {
  return bootstrap(commits, (sample) => {
    const scores = sample.map((commit) => predict(commit)[0]);
    const flags = sample.map((commit) => Number(predict(commit)[1]));
    const efforts = sample.map(({ effort }) => effort);
    const labels = labelsOf(sample);
    return {
      ...classification(flags, labels, 1),
      auc: auc(scores, labels),
      prAuc: prAuc(scores, labels),
      ...effortAware(scores, labels, efforts),
    };
  });
}

/** As the JIT-Defects4J benchmark computes them: commits are inspected by score for each changed line. */
export function effortAware(scores: readonly number[], labels: readonly number[], efforts: readonly number[]) {
  const priorities = densities(scores, efforts);
  const curve = effortCurve(priorities, labels, efforts);
  return {
    recallAt20Effort: recallAtEffort(curve, 0.2),
    effortAt20Recall: effortAtRecall(curve, 0.2),
    popt: popt(priorities, labels, efforts),
  };
}

function labelsOf(commits: readonly Replayed[]): number[] {
  return commits.map(({ buggy }) => Number(buggy));
}
