// Calibration and accuracy in a replay of whole histories, by the repository's own CAT-SZZ labels.
import { calibrationError } from '../../src/learning/calibration.ts';
import { auc } from '../../src/learning/measures.ts';
import { replay } from '../../src/risk/backtest.ts';
import { meanOf } from '../../src/totals.ts';
import { printTable } from './figures.ts';
import { contextOf, UNSEEN, withHistory } from './project.ts';

const rows: Record<string, Record<string, number>> = {};
for (const name of process.argv.length > 2 ? process.argv.slice(2) : UNSEEN) {
  const all = await withHistory(name, (history, tip) => replay(contextOf(history), tip));
  const commits = all.filter(({ mature }) => mature);
  const labels = commits.map(({ buggy }) => Number(buggy));
  const probabilities = commits.map(({ probability }) => probability);
  const modelled = commits.filter(({ probability }) => probability > 0);
  rows[name] = {
    commits: commits.length,
    observed: meanOf(commits, ({ buggy }) => buggy),
    predicted: meanOf(commits, ({ probability }) => probability),
    calibrationError: calibrationError(probabilities, labels),
    withoutPure: calibrationError(
      modelled.map(({ probability }) => probability),
      modelled.map(({ buggy }) => Number(buggy)),
    ),
    auc: auc(probabilities, labels),
    linesAddedAuc: auc(
      commits.map(({ added }) => added),
      labels,
    ),
  };
}
printTable('Each commit scored with what was known when it was made', rows);
