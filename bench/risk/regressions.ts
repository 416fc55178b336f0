// How the causes of confirmed regressions rank among the commits around them, as `risk` scores them with a model
// that never saw the repository.
import { groupBy } from '../../src/collections.ts';
import { bootstrap } from '../../src/learning/bootstrap.ts';
import { scoreCommits } from '../../src/risk/model/commit-scores.ts';
import type { CommitRisk } from '../../src/risk/types.ts';
import { meanOf } from '../../src/totals.ts';
import { printTable, withInterval } from './figures.ts';
import { modelWithout } from './folds.ts';
import { contextOf, nameOf, projectsOf, withHistory } from './project.ts';
import { type Sample, samplesOf } from './samples.ts';
import { percentile, type Window, windowsOf } from './windows.ts';

const windows: Window[] = [];
const risks = new Map<Sample, CommitRisk>();
for (const project of [...projectsOf('training'), ...projectsOf('held out')]) {
  const own = windowsOf(await samplesOf(project));
  if (own.length === 0) continue;
  windows.push(...own);
  const wanted = [...new Set(own.flatMap(({ cause, others }) => [cause, ...others]))];
  const scored = await withHistory(project, (history) => {
    const commits = wanted.map(({ commit }) => history.commit(commit));
    return scoreCommits(contextOf(history, modelWithout(nameOf(project))), commits);
  });
  for (const [at, risk] of scored.entries()) risks.set(wanted[at]!, risk);
}

const SCORES: Record<string, (sample: Sample) => number> = {
  'Production lines added': ({ rules }) => rules!.added,
  'Lines with a branch or jump, added to existing files': ({ rules }) => rules!.branches,
  Foreshock: (sample) => risks.get(sample)!.probability,
};

for (const [source, some] of groupBy(windows, ({ cause }) => cause.regression)) {
  const byProject = [...groupBy(some, ({ cause }) => cause.project).values()];
  const rows = Object.entries(SCORES).map(([name, score]) => {
    const ranked = byProject.map((own) =>
      own.map((window) => ({ own: percentile(window, score), foreshock: percentile(window, SCORES.Foreshock!) })),
    );
    const estimates = bootstrap(ranked, (sample) => ({
      auc: meanOf(sample.flat(), ({ own }) => own),
      riskiestFifth: meanOf(sample.flat(), ({ own }) => own >= 0.8),
      behindForeshock: meanOf(sample.flat(), ({ own, foreshock }) => foreshock - own),
    }));
    return [name, withInterval(estimates)];
  });
  printTable(
    `${some.length} ${source} causes in ${byProject.length} repositories, with intervals over repositories`,
    Object.fromEntries(rows),
  );

  const around = [...new Set(some.flatMap(({ others }) => others))].filter(
    (each) => risks.get(each)!.level !== 'not scored',
  );
  const shares = (samples: Sample[]) =>
    Object.fromEntries(
      ['low', 'medium', 'high'].map((level) => [level, meanOf(samples, (each) => risks.get(each)!.level === level)]),
    );
  printTable('Levels', {
    Causes: shares(some.map(({ cause }) => cause)),
    'Scored commits around them': shares(around),
    'Those that change behaviour': shares(around.filter(({ features }) => features)),
  });
}
