// What each group of features adds: to the listed regressions with the repository left out, and to JIT-Defects4J's test rows.
import { auc } from '../../src/learning/measures.ts';
import { FEATURE_GROUPS } from '../../src/risk/features/features.ts';
import { commitSubject } from '../../src/risk/indexed-subject.ts';
import { meanOf } from '../../src/totals.ts';
import { labelsOf, printTable } from './figures.ts';
import { dealProjects } from './folds.ts';
import { contextOf, projectsOf, withHistory } from './project.ts';
import { type Sample, trainingSamples } from './samples.ts';
import { scoresOf, trainEnsemble } from './training.ts';
import { percentile, windowsOf } from './windows.ts';

const PAPERS = ['kamei', 'refactoringAware', 'tokens'];
const FOLDS = 2;

const all = await trainingSamples();
const test = all.filter(({ blame }) => blame?.timeSplit === 'test');
const known = all.filter(({ blame }) => blame?.timeSplit !== 'test');
const windows = windowsOf(all);
const folds = dealProjects(known, FOLDS);

const groups = await withHistory(projectsOf('training')[0]!, async (history) => {
  const subject = await commitSubject(contextOf(history), history.commit(all.find(({ features }) => features)!.commit));
  return Object.entries(FEATURE_GROUPS).map(([name, group]) => ({ name, columns: Object.keys(group(subject)) }));
});

/** Every figure comes from models without the project, so that two models serve for all. */
function figures(kept: typeof groups) {
  const columns = kept.flatMap((group) => group.columns);
  const wanted = [...new Set([...test, ...windows.flatMap(({ cause, others }) => [cause, ...others])])];
  const scores = new Map<Sample, number>();
  for (const projects of folds) {
    const model = trainEnsemble(
      known.filter(({ project }) => !projects.includes(project)),
      columns,
    );
    const own = wanted.filter(({ project }) => projects.includes(project));
    for (const [at, score] of scoresOf(model, own).entries()) scores.set(own[at]!, score);
  }
  const score = (sample: Sample) => scores.get(sample)!;
  const regressions = (source: string) =>
    meanOf(
      windows.filter(({ cause }) => cause.regression === source),
      (window) => percentile(window, score),
    );
  return {
    features: columns.length,
    listed: regressions('listed'),
    mined: regressions('mined'),
    blame: auc(test.map(score), labelsOf(test)),
  };
}

const rows: Record<string, ReturnType<typeof figures>> = {
  "The papers' features": figures(groups.filter(({ name }) => PAPERS.includes(name))),
  All: figures(groups),
};
for (const group of groups.filter(({ name }) => !PAPERS.includes(name)))
  rows[`All but ${group.name}`] = figures(groups.filter((each) => each !== group));
printTable('AUC', rows);
