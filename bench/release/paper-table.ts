// The table of Falessi et al. on their nine projects, with nothing seeing the future.
// Usage: npx tsx bench/release/paper-table.ts [PROJECT...]
import { calibrationError } from '../../src/learning/calibration.ts';
import { cohensD, holm, wilcoxon } from '../../src/learning/paired-tests.ts';
import { LEVELS, measureProject, type ProjectFigures } from './paper-figures.ts';
import { PROJECTS, TRAINING } from './projects.ts';
import { medians, printTable } from './table.ts';

const MEASURES = ['AUC', 'PofB10', 'PofB20', 'PofB30', 'PofB40', 'PofB50'];
const COMPARISONS = [
  ['combined', 'direct'],
  ['combined, logistic', 'direct, logistic'],
  ...['direct', 'combined', 'size', 'churn', 'bugspots'].map((rival) => ['foreshock', rival]),
] as [string, string][];

const asked = process.argv.slice(2);
const results = new Map<string, ProjectFigures>();
for (const name of asked.length > 0
  ? asked
  : Object.keys(PROJECTS).filter((each) => each !== 'activemq' && !TRAINING.includes(each))) {
  results.set(name, await measureProject(name));
}

for (const level of LEVELS) {
  const measured = [...results].filter(([, each]) => each[level].releases.length > 0);
  const projects = measured.map(([, each]) => medians(each[level].releases));
  const shown = ['foreshock', 'direct', 'combined', 'size'];
  const byProject = projects.map((figures, place) => [
    measured[place]![0],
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
  const predicted = measured.flatMap(([, each]) => each[level].predicted);
  const observed = measured.flatMap(([, each]) => each[level].observed);
  const mean = (values: number[]): string => (values.reduce((sum, value) => sum + value) / values.length).toFixed(4);
  console.log(
    `\n${level}, fixed within a year: predicted ${mean(predicted)}, observed ${mean(observed)}, calibration error ${calibrationError(predicted, observed).toFixed(4)}`,
  );
}
