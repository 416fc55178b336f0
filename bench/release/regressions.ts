// The test plan and the verdict on releases that shipped a confirmed regression, each repository left out.
// Usage: npx tsx bench/release/regressions.ts
import { groupBy } from '../../src/collections.ts';
import { DEFAULT_CONFIG } from '../../src/config/defaults.ts';
import { bootstrap } from '../../src/learning/bootstrap.ts';
import { auc } from '../../src/learning/measures.ts';
import { predictRegressions } from '../../src/release/ranking/regressions.ts';
import { shippedModel } from '../../src/release/ranking/shipped-model.ts';
import { meanOf, sumOf } from '../../src/totals.ts';
import { allCases, type CaseRows, type ChangedMethod, planOf } from './cases.ts';
import { printTable } from './table.ts';
import { trainRegression } from './training.ts';

const PLANNED = 20;
const GRADES = { unknown: 0, usual: 0, elevated: 1, high: 2 };

type Scored = CaseRows & { chances: number[] };

const all = await allCases(shippedModel().methods);
const repositories = [...groupBy(all, ({ repository }) => repository)].map(([name, own]): Scored[] => {
  const model = trainRegression(all.filter(({ repository }) => repository !== name));
  return own.map((each) => ({
    ...each,
    chances: predictRegressions(
      model,
      each.methods.map(({ row }) => row),
    ),
  }));
});

/** With 95% intervals over repositories. */
function print(title: string, measure: (releases: Scored[]) => Record<string, number>): void {
  const estimates = Object.entries(bootstrap(repositories, (some) => measure(some.flat())));
  printTable(
    title,
    ['', 'value', 'low', 'high'],
    estimates.map(([name, { value, low, high }]) => [name, value, low, high]),
  );
}

const holds = (methods: ChangedMethod[]): boolean => methods.some(({ confirmed }) => confirmed);
const hits = new Map(
  repositories.flat().map((each) => {
    const most = each.methods.toSorted((a, b) => b.changedLines - a.changedLines).slice(0, PLANNED);
    return [each, { plan: holds(planOf(each, each.chances, DEFAULT_CONFIG.testBudget)), lines: holds(most) }];
  }),
);
const count = sumOf(all, ({ regressed }) => regressed);
print(`A later-fixed method is held, in ${count} releases of ${repositories.length} repositories`, (releases) => {
  const regressed = releases.filter((each) => each.regressed);
  const [plan, lines] = (['plan', 'lines'] as const).map((by) => meanOf(regressed, (each) => hits.get(each)![by]));
  const ceiling = meanOf(regressed, ({ methods }) => holds(methods));
  return { 'the plan': plan!, 'most changed lines': lines!, gain: plan! - lines!, ceiling };
});
print(`AUC against ${all.length - count} quiet releases`, (releases) => {
  const aucOf = (score: (each: Scored) => number): number =>
    auc(
      releases.map(score),
      releases.map(({ regressed }) => Number(regressed)),
    );
  return {
    'kinds of finding, plus size grade': aucOf(({ findings, level }) => findings + GRADES[level]),
    'size grade': aucOf(({ level }) => GRADES[level]),
    'expected fixes': aucOf(({ expectedFixes }) => expectedFixes),
    'lines changed': aucOf(({ lines }) => lines),
  };
});
print('Broken methods', (releases) => ({
  'expected / observed':
    sumOf(releases, ({ chances }) => sumOf(chances, Number)) /
    sumOf(releases, ({ methods }) => sumOf(methods, ({ confirmed, traced }) => confirmed || traced)),
}));
