// Calibration and accuracy on net changes: merged branches and series of commits, which stand for pull requests.

import { changesBehaviour } from '../../src/history/evidence/past.ts';
import { JAVA_EXTENSION } from '../../src/java/paths.ts';
import { calibrationError } from '../../src/learning/calibration.ts';
import { auc } from '../../src/learning/measures.ts';
import { assessNet } from '../../src/risk/assess.ts';
import { buggyCommits, isMature } from '../../src/risk/model/labels.ts';
import { landingsOf } from '../../src/risk/model/landings.ts';
import { meanOf, sumOf } from '../../src/totals.ts';
import { printTable } from './figures.ts';
import { contextOf, UNSEEN, withHistory } from './project.ts';

/** A net change has to be analysed afresh, so each repository gives an evenly spaced sample. */
const SAMPLE = 300;

const results: { probability: number; buggy: boolean; added: number; parts: number }[] = [];
for (const name of process.argv.length > 2 ? process.argv.slice(2) : UNSEEN) {
  await withHistory(name, async (history, tip) => {
    const context = contextOf(history);
    const buggy = buggyCommits(await context.bugs.fixesAt(tip));
    const landings = landingsOf(history, tip).filter(
      ({ commits, head }) =>
        commits.some(changesBehaviour) && isMature(history.commit(head), history.commit(tip).committedAt),
    );
    for (const { commits, onto, head } of landings.filter((_, at) => at % Math.ceil(landings.length / SAMPLE) === 0)) {
      const base = await history.repository.mergeBase(onto, head);
      if (!base) continue;
      const { probability } = await assessNet(context, { target: onto, base, head });
      const { files } = await history.repository.diff(base, head, JAVA_EXTENSION);
      results.push({
        probability,
        buggy: commits.some(({ id }) => buggy.has(id)),
        added: sumOf(files, ({ hunks }) => sumOf(hunks ?? [], ({ newCount }) => newCount)),
        parts: sumOf(commits, changesBehaviour),
      });
    }
  });
}

function figures(some: typeof results) {
  const labels = some.map(({ buggy }) => Number(buggy));
  const probabilities = some.map(({ probability }) => probability);
  const sizes = some.map(({ added }) => added);
  return {
    changes: some.length,
    observed: meanOf(some, ({ buggy }) => buggy),
    predicted: meanOf(some, ({ probability }) => probability),
    calibrationError: calibrationError(probabilities, labels),
    auc: auc(probabilities, labels),
    linesAddedAuc: auc(sizes, labels),
  };
}
printTable('Net changes, each scored with what was known at its merge base', {
  All: figures(results),
  'With several commits that change behaviour': figures(results.filter(({ parts }) => parts > 1)),
});
