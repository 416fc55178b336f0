import { createHash } from 'node:crypto';
import { median } from 'simple-statistics';
import { type Boosting, trainBoosting } from '../../src/learning/boosting.ts';
import { calibrate, fitCalibration } from '../../src/learning/calibration.ts';
import { trainForest } from '../../src/learning/forest.ts';
import { meaningsOf, type Scale, thresholdsOf } from '../../src/risk/model/levels.ts';
import { buggyCount } from '../../src/risk/model/recalibration.ts';
import { type Ensemble, ensembleScores, rowOf, type ShippedModel } from '../../src/risk/model/shipped-model.ts';
import { distinct } from '../../src/totals.ts';
import type { CommitSample, Sample, Samples } from './samples.ts';

const FOREST = { trees: 40, maxDepth: 8, minLeaf: 25 };
const BOOSTING = { trees: 160, maxDepth: 4, minLeaf: 30, learningRate: 0.035, columnShare: 0.15 };
/** More logic, more complexity or more past fixes may never make the boosted trees call a change safer. */
const RISING =
  /^(new\.|edited\.|complexity|methodFix|fileFix|newStatement|review(Added|Files|Methods)$)|^(statements|netTokens|lineShapes|traitKinds|nesting|deepest|editedMethods|newFields|largestEdit|linesInExisting|longestMethod|methodLines|hiddenEdits)$/;
const FOLDS = 3;
/** A larger commit is an import of code. */
const MOST_LINES = 2000;

export function labelsOf(samples: readonly Sample[]): number[] {
  return samples.map(({ buggy }) => Number(buggy));
}

/** Uses every feature unless `columns` names some. */
export function trainEnsemble(samples: readonly Sample[], columns?: string[]): Ensemble {
  const modelled = samples.filter(({ features }) => features);
  const names = columns ?? Object.keys(modelled[0]!.features!);
  const shape = { columns: names, typical: names.map((name) => median(modelled.map((each) => each.features![name]!))) };
  const examples = { rows: modelled.map(({ features }) => rowOf(shape, features!)), labels: labelsOf(modelled) };
  const directions = names.map((name) => Number(RISING.test(name)));
  return {
    ...shape,
    forest: trainForest(examples, FOREST),
    boosting: trainBoosting(examples, { ...BOOSTING, directions }),
  };
}

/** Uncalibrated, and 0 for a change with nothing to review. */
export function scoresOf(model: Ensemble, samples: readonly Sample[]): number[] {
  const rows = samples.flatMap(({ features }) => (features ? [rowOf(model, features)] : []));
  const scores = ensembleScores(model, rows).values();
  return samples.map(({ features }) => (features ? scores.next().value! : 0));
}

/**
 * A commit's blamed lines together weigh as much as its other lines, and as much as those of any other commit. The trees
 * then gain nothing by telling commits apart, and learn only the order within one.
 */
function trainLines(commits: readonly CommitSample[]): Boosting {
  const mixed = commits.filter(
    ({ lines }) => lines.length <= MOST_LINES && distinct(lines, ({ buggy }) => buggy) === 2,
  );
  const lines = mixed.flatMap((commit) => commit.lines);
  const weights = mixed.flatMap((commit) => {
    const blamed = buggyCount(commit.lines);
    return commit.lines.map(({ buggy }) => 10 / (buggy ? blamed : commit.lines.length - blamed));
  });
  const examples = { rows: lines.map(({ row }) => row), labels: lines.map(({ buggy }) => Number(buggy)), weights };
  return trainBoosting(examples, { trees: 80, maxDepth: 3, minLeaf: 100, learningRate: 0.08 });
}

/** Calibrates on scores from models that never saw the project, since that is what a new user gets. */
export function trainShipped({ commits, landings }: Samples): ShippedModel {
  const projects = [...new Set(commits.map(({ project }) => project))];
  const foldOf = ({ project }: Sample) => projects.indexOf(project) % FOLDS;
  const folds = Array.from({ length: FOLDS }, (_, fold) =>
    trainEnsemble(commits.filter((each) => foldOf(each) !== fold)),
  );
  function unseen(samples: Sample[]): { scores: number[]; labels: number[] } {
    const parts = folds.map((_, fold) => samples.filter((each) => each.features && foldOf(each) === fold));
    return { scores: parts.flatMap((part, fold) => scoresOf(folds[fold]!, part)), labels: labelsOf(parts.flat()) };
  }

  const single = unseen(commits);
  const calibration = fitCalibration(single.scores, single.labels);
  const calibrated = (scores: number[]) => scores.map((score) => calibrate(calibration, score));
  const whole = unseen(landings);
  const net = fitCalibration(calibrated(whole.scores), whole.labels);
  const netProbabilities = calibrated(whole.scores).map((probability) => calibrate(net, probability));
  const scales = {
    commit: scaleOf(calibrated(single.scores), single.labels),
    net: scaleOf(netProbabilities, whole.labels),
  };
  const model = { ...trainEnsemble(commits), calibration, net, scales, lines: trainLines(commits) };
  return { id: createHash('sha256').update(JSON.stringify(model)).digest('hex').slice(0, 12), ...model };
}

function scaleOf(probabilities: number[], labels: number[]): Scale {
  const thresholds = thresholdsOf(probabilities);
  const outcomes = probabilities.map((probability, at) => ({ probability, buggy: labels[at] === 1 }));
  return { ...thresholds, meanings: meaningsOf(outcomes, thresholds, 'shipped') };
}

export function only({ commits, landings }: Samples, keep: (sample: Sample) => boolean): Samples {
  return { commits: commits.filter(keep), landings: landings.filter(keep) };
}
