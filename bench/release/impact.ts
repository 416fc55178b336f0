// Breakage and surprise on ActiveMQ and ZooKeeper, each release predicted from earlier ones.
// Usage: npx tsx bench/release/impact.ts [--validation]
import { auc, classification, cuts } from '../../src/learning/measures.ts';
import { forecastImpact } from '../../src/release/impact/forecast.ts';
import { breakageLabels, surpriseLabels } from '../../src/release/impact/labels.ts';
import { lessonOf, studyRelease } from '../../src/release/study.ts';
import { openSurveyor } from '../../src/release/survey.ts';
import { TODAY } from '../../src/release/time.ts';
import { withProject } from './projects.ts';
import { columnMedians, printTable } from './table.ts';

const MIN_EXAMPLES = 3;
const HEADER = ['release', 'files', 'AUC', 'recall', 'x chance', 'x chance at 0.70', 'size', 'lines added'];

/** Precision over chance, at the first cut that reaches a recall of 0.70. */
function liftAtRecall(scores: number[], labels: number[]): number {
  const all = cuts(scores, labels);
  const cut = all.find(({ positives }) => positives >= 0.7 * all.at(-1)!.positives)!;
  return cut.positives / (cut.positives + cut.negatives) / (all.at(-1)!.positives / labels.length);
}

for (const name of ['activemq', 'zookeeper']) {
  await withProject(name, async ({ context, timeline, end, validation, test }) => {
    const lines = await Promise.all(
      (process.argv.includes('--validation') ? validation : test).map((point) => timeline.line(point)),
    );
    const hindsight = await openSurveyor(context, [end, ...lines.flat()], TODAY);
    const rows = { breakage: [] as [string, string, ...number[]][], surprise: [] as [string, string, ...number[]][] };
    for (const line of lines) {
      const [point, previous] = line;
      const forecasts = forecastImpact(await studyRelease(context, timeline, point, previous));
      const truth = await lessonOf(context, hindsight, line);
      const labelled = { breakage: breakageLabels(truth), surprise: surpriseLabels(truth, hindsight.fixes) };
      for (const kind of ['breakage', 'surprise'] as const) {
        const [{ scores, threshold, caveat }, labels] = [forecasts[kind], labelled[kind]];
        const examples = labels?.filter(Boolean).length ?? 0;
        if (caveat || examples < MIN_EXAMPLES)
          console.log(`${point.name}, ${kind}: ${examples} files. ${caveat ?? ''}`);
        if (!scores || !labels || examples < MIN_EXAMPLES) continue;
        const { precision, recall } = classification(scores, labels, threshold!);
        const sizes = truth.files.map(({ unit }) => unit.size);
        const added = truth.files.map(({ activity }) =>
          activity.releaseEdits.reduce((sum, edit) => sum + edit.added, 0),
        );
        const lifts = [scores, sizes, added].map((each) => liftAtRecall(each, labels));
        rows[kind].push([
          point.name,
          `${examples}/${labels.length}`,
          auc(scores, labels),
          recall,
          (precision * labels.length) / examples,
          ...lifts,
        ]);
      }
    }
    for (const [kind, each] of Object.entries(rows)) {
      const middle = each.length > 0 ? [['median', '', ...columnMedians(each.map(([, , ...figures]) => figures))]] : [];
      printTable(`${name}, ${kind}`, HEADER, [...each, ...middle]);
    }
  });
}
