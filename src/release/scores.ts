import { boostedLogOdds } from '../learning/boosting.ts';
import { predictLogistic } from '../learning/logistic.ts';
import { sigmoid } from '../learning/odds.ts';
import type { Level } from './code.ts';
import { labelsOf, MIN_DEFECTIVE, sample } from './examples.ts';
import { LEARNED_FEATURES } from './features/learned.ts';
import { forestLearner, type Learner, paperRows, trainDirect } from './reference.ts';
import type { ShippedModel } from './shipped.ts';
import type { Study } from './study.ts';

const ROWS_PER_LESSON = 1500;

/** The paper's Direct, learned from the earlier releases. */
export function directScores(
  { target, lessons }: Study,
  level: Level,
  shipped: ShippedModel,
  learner: Learner = forestLearner,
): number[] {
  const samples = lessons.map((lesson) =>
    sample(lesson[level], labelsOf(lesson, lesson.defects, level), ROWS_PER_LESSON),
  );
  const labels = samples.flatMap((each) => each.labels);
  const rows = paperRows(target[level], level);
  if (labels.filter(Boolean).length < MIN_DEFECTIVE) return predictLogistic(shipped[level].direct, rows);
  return trainDirect(
    {
      rows: paperRows(
        samples.flatMap((each) => each.profiles),
        level,
      ),
      labels,
    },
    learner,
  )(rows);
}

export function probabilities({ target }: Study, level: Level, shipped: ShippedModel): number[] {
  const features = Object.values(LEARNED_FEATURES);
  return target[level].map((profile) =>
    sigmoid(
      boostedLogOdds(
        shipped[level].ranker,
        features.map((feature) => feature(profile)),
      ),
    ),
  );
}
