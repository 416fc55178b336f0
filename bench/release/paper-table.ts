// The table of Falessi et al. on their nine projects, with nothing seeing the future.
// Usage: npx tsx bench/release/paper-table.ts
import { calibrationError } from '../../src/learning/calibration.ts';
import { cohensD, holm, wilcoxon } from '../../src/learning/paired-tests.ts';
import { accuracyOf, rankerScores } from '../../src/release/backtest.ts';
import { defectsIn } from '../../src/release/defects.ts';
import { labelsOf } from '../../src/release/examples.ts';
import { combinedOrder, directScores, logisticLearner } from '../../src/release/reference.ts';
import { studyRelease } from '../../src/release/study.ts';
import { TODAY, YEAR } from '../../src/release/time.ts';
import { PROJECTS, withProject } from './projects.ts';
import { columnMedians, printTable } from './table.ts';
import { trainRelease } from './training.ts';

/** By ranker: AUC, then PofB10 to PofB50. */
type Figures = Record<string, number[]>;

const LEVELS = ['methods', 'classes'] as const;
const MEASURES = ['AUC', 'PofB10', 'PofB20', 'PofB30', 'PofB40', 'PofB50'];
const MIN_DEFECTIVE = 5;
const COMPARISONS = [
  ['combined', 'direct'],
  ['combined, logistic', 'direct, logistic'],
  ...['direct', 'combined', 'size', 'churn', 'bugspots'].map((rival) => ['foreshock', rival]),
] as [string, string][];

function medians(all: Figures[]): Figures {
  return Object.fromEntries(
    Object.keys(all[0]!).map((ranker) => [ranker, columnMedians(all.map((each) => each[ranker]!))]),
  );
}

const results = { methods: new Map<string, Figures>(), classes: new Map<string, Figures>() };
const chances = { methods: [] as [number, number][], classes: [] as [number, number][] };

for (const name of Object.keys(PROJECTS).filter((each) => each !== 'activemq')) {
  const shipped = await trainRelease(name);
  await withProject(name, async ({ context, timeline, end, test }) => {
    const tips = [end, ...test].map((point) => point.code);
    await context.history.index(tips);
    const fixes = await context.bugs.fixesBy(tips, TODAY);
    const releases = { methods: [] as Figures[], classes: [] as Figures[] };
    for (const point of test) {
      const study = await studyRelease(context, timeline, point, await timeline.previous(point));
      const defects = defectsIn(context.history, study.target.span.ancestry, fixes);
      for (const level of LEVELS) {
        const profiles = study.target[level];
        const labels = labelsOf(study.target, defects, level);
        if (labels.filter(Boolean).length < MIN_DEFECTIVE) continue;
        const logistic = directScores(study, level, shipped, logisticLearner);
        const scores: Record<string, number[]> = {
          ...rankerScores(study, level, shipped),
          'direct, logistic': logistic,
          'combined, logistic': profiles.map((profile, row) => combinedOrder(logistic[row]!, profile)),
        };
        const figures = Object.entries(scores).map(([ranker, each]) => {
          const { auc, pofB } = accuracyOf(
            each,
            labels,
            profiles.map(({ unit }) => unit.size),
          );
          return [ranker, [auc, ...pofB]];
        });
        releases[level].push(Object.fromEntries(figures));
        const inAYear = labelsOf(
          study.target,
          defects.filter(({ fix }) => fix.time <= point.time + YEAR),
          level,
        );
        for (const [row, label] of inAYear.entries()) chances[level].push([scores.foreshock![row]!, label]);
      }
    }
    for (const level of LEVELS) results[level].set(name, medians(releases[level]));
    console.error(`${name}: ${test.map((point) => point.name).join(', ')}`);
  });
}

for (const level of LEVELS) {
  const projects = [...results[level].values()];
  const shown = ['foreshock', 'direct', 'combined', 'size'];
  const byProject = [...results[level]].map(([name, figures]) => [
    name,
    ...[0, 2].flatMap((at) => shown.map((ranker) => figures[ranker]![at]!)),
  ]);
  printTable(`${level}: AUC, then PofB20`, ['project', ...shown, ...shown], byProject);
  printTable(
    `${level}: median of the projects`,
    ['ranker', ...MEASURES],
    Object.entries(medians(projects)).map(([ranker, row]) => [ranker, ...row]),
  );
  for (const at of [0, 2]) {
    const pairs = COMPARISONS.map(
      (pair) => pair.map((ranker) => projects.map((figures) => figures[ranker]![at]!)) as [number[], number[]],
    );
    const pValues = holm(pairs.map(([a, b]) => wilcoxon(a, b)));
    const rows = pairs.map(([a, b], test) => [
      COMPARISONS[test]!.join(' against '),
      `${a.filter((value, project) => value > b[project]!).length}`,
      pValues[test]!,
      cohensD(a, b),
    ]);
    printTable(`${level}: paired tests of ${MEASURES[at]}`, ['pair', 'wins', 'p (Holm)', 'd'], rows);
  }
  const [predicted, observed] = [0, 1].map((column) => chances[level].map((pair) => pair[column]!)) as [
    number[],
    number[],
  ];
  const mean = (values: number[]): string => (values.reduce((sum, value) => sum + value) / values.length).toFixed(4);
  console.log(
    `\n${level}, fixed within a year: predicted ${mean(predicted)}, observed ${mean(observed)}, calibration error ${calibrationError(predicted, observed).toFixed(4)}`,
  );
}
