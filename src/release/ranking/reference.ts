// The method and class paper's recipe: log scale, correlation-based feature selection, then SMOTE.
import { selectFeatures } from '../../learning/cfs.ts';
import { predictForest, trainForest } from '../../learning/forest.ts';
import { predictLogistic, trainLogistic } from '../../learning/logistic.ts';
import { smote } from '../../learning/smote.ts';
import type { Examples, Rows } from '../../learning/types.ts';
import type { Level } from '../code/code.ts';
import type { Dataset } from '../dataset/dataset.ts';
import { labelsOf, MIN_DEFECTIVE, pool, sample } from '../dataset/examples.ts';
import { CLASS_FEATURES, METHOD_FEATURES } from '../features/paper.ts';
import type { Profile } from '../features/profiles.ts';
import type { ShippedModel } from './shipped-model.ts';

const FEATURES = {
  methods: Object.values(METHOD_FEATURES),
  classes: Object.values(CLASS_FEATURES),
  files: Object.values(CLASS_FEATURES),
};

type Learner = (examples: Examples) => (rows: Rows) => number[];

function forestLearner(examples: Examples): (rows: Rows) => number[] {
  const forest = trainForest(examples, { trees: 30, maxDepth: 8, minLeaf: 10 });
  return (rows) => predictForest(forest, rows);
}

export function logisticLearner(examples: Examples): (rows: Rows) => number[] {
  const model = trainLogistic(examples);
  return (rows) => predictLogistic(model, rows);
}

export function paperRow(profile: Profile, level: Level): number[] {
  return FEATURES[level].map((feature) => {
    const value = feature(profile);
    return Math.sign(value) * Math.log10(1 + Math.abs(value));
  });
}

/** The paper's Direct, learned from the earlier releases. */
export function directScores(
  { target, trainingReleases }: Dataset,
  level: Level,
  shipped: ShippedModel,
  learner: Learner = forestLearner,
): number[] {
  const examples = pool(
    trainingReleases.map((release) =>
      sample(labelsOf(release, release.defects, level), (row) => paperRow(release[level][row]!, level)),
    ),
  );
  const rows = target[level].map((profile) => paperRow(profile, level));
  const enough = examples.labels.filter(Boolean).length >= MIN_DEFECTIVE;
  return enough ? trainDirect(examples, learner)(rows) : predictLogistic(shipped[level].direct, rows);
}

/** Selection and balancing see the training rows only. */
function trainDirect(examples: Examples, learner: Learner): (rows: Rows) => number[] {
  const selected = selectFeatures(examples);
  const columns = selected.length > 0 ? selected : [0];
  const select = (rows: Rows): Rows => rows.map((row) => columns.map((column) => row[column]!));
  const predict = learner(smote({ rows: select(examples.rows), labels: examples.labels }));
  return (rows) => predict(select(rows));
}

export function combine(direct: number, maxC: number, sumC: number): number {
  return [direct, maxC, sumC].sort((a, b) => a - b)[1]!;
}

/** Combined as a score to sort by. The median ignores Direct for code touched once or never, so Direct breaks ties. */
export function combinedOrder(direct: number, { activity }: Profile): number {
  return combine(direct, activity.maxC, activity.sumC) + direct * 1e-9;
}
