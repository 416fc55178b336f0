import { median, quantile } from 'simple-statistics';
import { groupBy } from '../../src/collections.ts';
import { type Boosting, trainBoosting } from '../../src/learning/boosting.ts';
import { trainForest } from '../../src/learning/forest.ts';
import { trainLogistic } from '../../src/learning/logistic.ts';
import type { Features } from '../../src/risk/features/features.ts';
import { type Ensemble, ensembleScores, rowOf, type Term, termsOf } from '../../src/risk/model/shipped-model.ts';
import { sumOf } from '../../src/totals.ts';
import { blameLabels } from './labels.ts';
import type { LineSample, Sample } from './samples.ts';
import { windowsOf } from './windows.ts';

const FOREST = { trees: 40, maxDepth: 8, minLeaf: 25 };
const BOOSTING = { trees: 160, maxDepth: 4, minLeaf: 30, learningRate: 0.035, columnShare: 0.15 };
/** More logic, more complexity or more past fixes may never make the boosted trees call a change safer. */
const RISING =
  /^(new\.|edited\.|edit\.|complexity|methodFix|fileFix|fixedMethod|newStatement|linesIn|branchesIn)|^(reviewAdded|reviewFiles|netTokens|lineShapes|traitKinds|nesting|editedMethods|largestEdit|lost|editKinds)$/;
/** The papers' features are too many for a few hundred regressions, so the linear model takes five of them. */
const NOT_LINEAR = /^(lines|class|method|new|edited|deleted)\.|^(ns|nd|nf|entropy|ld|ndev|exp|rexp|sexp)$/;
const RIDGE = 80;
/** A project with more regressions than this counts as the root of their number would. */
const FAIR_REGRESSIONS = 15;
const RECENT = Date.UTC(2015, 0) / 1000;
/** What a bug in code that the commit wrote anew is worth, beside one in code that used to work. */
const NEW_CODE_WEIGHT = 1 / 3;
/** Beside a label that was made by hand. */
const TRACED_WEIGHT = 0.2;
/** A project's newest, so that a few long histories do not outweigh the rest. */
const MOST_TRACED = 400;
const LINES_KEPT = { faulty: 6, others: 20 };
const REGRESSION_LINES_WEIGHT = 4;

/** Labelled by Foreshock's own tracing: recent commits, outside the projects that have labels made by hand. */
export function isTraced({ project, time, weight }: Sample): boolean {
  return !blameLabels().has(project) && time >= RECENT && weight > 0;
}

/** Uses every feature unless `names` lists some. */
export function trainEnsemble(samples: readonly Sample[], names?: string[]): Ensemble {
  const scored = samples.filter(({ features }) => features);
  const traced = [...groupBy(scored.filter(isTraced), ({ project }) => project).values()];
  const modelled = [...scored.filter(({ blame }) => blame), ...traced.flatMap((own) => own.slice(-MOST_TRACED))];
  const columns = names ?? Object.keys(modelled[0]!.features!);
  const shape = { columns, typical: columns.map((name) => median(modelled.map((each) => each.features![name]!))) };
  const examples = {
    rows: modelled.map(({ features }) => rowOf(shape, features!)),
    labels: modelled.map(({ blame, traced, regression }) => Number(blame ? blame.buggy : !!(traced ?? regression))),
    weights: modelled.map(({ blame, traced, weight }) =>
      blame ? 1 : TRACED_WEIGHT * (traced === 'new' ? NEW_CODE_WEIGHT : weight),
    ),
  };
  return {
    ...shape,
    forest: trainForest(examples, FOREST),
    boosting: trainBoosting(examples, { ...BOOSTING, directions: columns.map((name) => Number(RISING.test(name))) }),
    regressions: trainRegressions(samples, shape),
  };
}

/** A cause weighs as much as all the commits around it, so that nothing is gained by telling projects or years apart. */
function trainRegressions(samples: readonly Sample[], shape: Pick<Ensemble, 'columns' | 'typical'>) {
  const windows = windowsOf(samples).filter(({ cause }) => cause.features);
  const byProject = groupBy(windows, ({ cause }) => cause.project);
  const weights = new Map<Sample, number>();
  for (const { cause, others } of windows) {
    const weight = Math.sqrt(Math.min(1, FAIR_REGRESSIONS / byProject.get(cause.project)!.length));
    const controls = others.filter(({ features, regression }) => features && !regression);
    weights.set(cause, weight);
    for (const each of controls) weights.set(each, (weights.get(each) ?? 0) + weight / controls.length);
  }
  const rows = [...weights.keys()].map(({ features }) => rowOf(shape, features!));
  const terms = shape.columns.flatMap((name, column): Term[] =>
    NOT_LINEAR.test(name)
      ? []
      : [
          [
            column,
            quantile(
              rows.map((row) => Math.abs(row[column]!)),
              0.995,
            ),
          ],
        ],
  );
  const labels = [...weights.keys()].map(({ regression }) => Number(!!regression));
  const examples = { rows: rows.map((row) => termsOf(terms, row)), labels, weights: [...weights.values()] };
  const { intercept, coefficients } = trainLogistic(examples, { ridge: RIDGE });
  return { terms, coefficients, intercept };
}

/** Uncalibrated, and 0 for a change with nothing to review. */
export function scoresOf(model: Ensemble, samples: readonly { features: Features | null }[]): number[] {
  const rows = samples.flatMap(({ features }) => (features ? [rowOf(model, features)] : []));
  const scores = ensembleScores(model, rows).values();
  return samples.map(({ features }) => (features ? scores.next().value! : 0));
}

/**
 * A commit's faulty lines together weigh as much as its other lines. The trees then gain nothing by telling commits
 * apart, and learn only the order within one.
 */
export function trainLines(samples: readonly Sample[]): Boosting {
  const mixed = samples.filter(({ lines }) => sumOf(lines, ({ faulty }) => faulty) < lines.length);
  const usable = mixed.filter(({ project, blame, regression }) => blame || regression || !blameLabels().has(project));
  const kept = usable.flatMap(({ lines, regression }) =>
    [true, false].flatMap((faulty) => {
      const some = evenly(
        lines.filter((line) => line.faulty === faulty),
        faulty ? LINES_KEPT.faulty : LINES_KEPT.others,
      );
      return some.map((line) => ({ ...line, weight: (5 * (regression ? REGRESSION_LINES_WEIGHT : 1)) / some.length }));
    }),
  );
  const examples = {
    rows: kept.map(({ row }) => row),
    labels: kept.map(({ faulty }) => Number(faulty)),
    weights: kept.map(({ weight }) => weight),
  };
  return trainBoosting(examples, { trees: 100, maxDepth: 3, minLeaf: 100, learningRate: 0.08 });
}

function evenly(lines: LineSample[], most: number): LineSample[] {
  const count = Math.min(most, lines.length);
  return Array.from({ length: count }, (_, at) => lines[Math.floor(((at + 0.5) * lines.length) / count)]!);
}
