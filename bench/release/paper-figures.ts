import { accuracyOf, rankerScores } from '../../src/release/backtest.ts';
import { buildDataset } from '../../src/release/dataset/dataset.ts';
import { defectsIn } from '../../src/release/dataset/defects.ts';
import { labelsOf } from '../../src/release/dataset/examples.ts';
import { combinedOrder, directScores, logisticLearner } from '../../src/release/ranking/reference.ts';
import { TODAY, YEAR } from '../../src/release/time.ts';
import { modelWithout } from './held-out.ts';
import { withProject } from './projects.ts';
import type { Figures } from './table.ts';

export const LEVELS = ['methods', 'classes'] as const;
const MIN_DEFECTIVE = 5;

export interface Measured {
  /** One for each test release: AUC, then PofB10 to PofB50. */
  releases: Figures[];
  /** Our probabilities, and whether a bug was then fixed within a year. */
  predicted: number[];
  observed: number[];
}

export type ProjectFigures = Record<(typeof LEVELS)[number], Measured>;

/** Ranks a project's test releases with what was known at each, against all the fixes that followed. */
export async function measureProject(name: string): Promise<ProjectFigures> {
  const shipped = await modelWithout(name);
  return withProject(name, async ({ context, timeline, end, test }) => {
    const tips = [end, ...test].map((point) => point.code);
    await context.history.index(tips);
    const fixes = await context.bugs.fixesBy(tips, TODAY);
    const empty = (): Measured => ({ releases: [], predicted: [], observed: [] });
    const result = { methods: empty(), classes: empty() };
    for (const point of test) {
      const dataset = await buildDataset(context, timeline, point, await timeline.previous(point));
      const defects = defectsIn(context.history, dataset.target.span.ancestry, fixes);
      const early = defects.filter(({ fix }) => fix.time <= point.time + YEAR);
      for (const level of LEVELS) {
        const profiles = dataset.target[level];
        const labels = labelsOf(dataset.target, defects, level);
        const defective = labels.filter(Boolean).length;
        console.error(`${name} ${point.name}: ${defective} of ${labels.length} ${level}`);
        if (defective < MIN_DEFECTIVE) continue;
        const logistic = directScores(dataset, level, shipped, logisticLearner);
        const scores: Record<string, number[]> = {
          ...rankerScores(dataset, level, shipped),
          'direct, logistic': logistic,
          'combined, logistic': profiles.map((profile, row) => combinedOrder(logistic[row]!, profile)),
        };
        const sizes = profiles.map(({ unit }) => unit.size);
        const figures = Object.entries(scores).map(([ranker, each]) => {
          const { auc, pofB } = accuracyOf(each, labels, sizes);
          return [ranker, [auc, ...pofB]];
        });
        const { releases, predicted, observed } = result[level];
        result[level] = {
          releases: [...releases, Object.fromEntries(figures)],
          predicted: predicted.concat(scores.foreshock!),
          observed: observed.concat(labelsOf(dataset.target, early, level)),
        };
      }
    }
    return result;
  });
}
