// Breakage and surprise on ActiveMQ and ZooKeeper, each release predicted from earlier ones.
// Usage: npx tsx bench/release/impact.ts [--validation]
import { auc, classification, cuts } from '../../src/learning/measures.ts';
import {
  buildDataset,
  type Dataset,
  type TrainingRelease,
  trainingReleaseOf,
} from '../../src/release/dataset/dataset.ts';
import { openSnapshotReader } from '../../src/release/dataset/snapshot.ts';
import { FACTORS, factorRows } from '../../src/release/impact/factors.ts';
import { forecastImpact, impactModels } from '../../src/release/impact/forecast.ts';
import { breakageLabels, surpriseLabels } from '../../src/release/impact/labels.ts';
import { predictImpact, trainImpact } from '../../src/release/impact/model.ts';
import { baselines } from '../../src/release/ranking/baselines.ts';
import type { ShippedModel } from '../../src/release/ranking/shipped-model.ts';
import { TODAY } from '../../src/release/time.ts';
import { modelWithout } from './held-out.ts';
import { withProject } from './projects.ts';
import { columnMedians, printTable } from './table.ts';

const MIN_EXAMPLES = 3;
const RECALL = 0.7;
const LABELS = { breakage: (release: TrainingRelease) => breakageLabels(release), surprise: surpriseLabels };
const HEADER = [
  'release',
  'files',
  'AUC',
  'own cut',
  'recall',
  'earlier cut',
  'recall',
  'hindsight',
  'paper',
  'size',
  'added',
];

function cutAtRecall(scores: number[], labels: number[]): number {
  const all = cuts(scores, labels);
  return all.find(({ positives }) => positives >= RECALL * all.at(-1)!.positives)!.threshold;
}

/** Precision over chance, and recall. */
function liftAt(scores: number[], labels: number[], threshold: number): [number, number] {
  const { precision, recall } = classification(scores, labels, threshold);
  return [(precision * labels.length) / labels.filter(Boolean).length, recall];
}

/** The model as published, without our factor. A release without labels has none in `known`. */
function paperScores(
  { trainingReleases, target }: Dataset,
  known: number[][],
  kind: string,
  shipped: ShippedModel,
): number[] {
  const rows = trainingReleases.flatMap((release, at) => (known[at]!.length > 0 ? factorRows(release, shipped) : []));
  const leftOut = kind === 'surprise' ? 'pre_defects' : undefined;
  const model = trainImpact({ rows, labels: known.flat() }, FACTORS.slice(0, -1), { leftOut });
  return predictImpact(model, factorRows(target, shipped), FACTORS);
}

console.log(`Precision over chance: at the model's own cut, at the cut that gave the earlier releases a recall of ${RECALL},
and at the cut that gives this release that recall. The paper's 15 factors alone, size and lines added are cut that way too.`);
for (const name of ['activemq', 'zookeeper']) {
  const shipped = await modelWithout(name);
  await withProject(name, async ({ context, timeline, end, validation, test }) => {
    const lines = await Promise.all(
      (process.argv.includes('--validation') ? validation : test).map((point) => timeline.line(point)),
    );
    const hindsight = await openSnapshotReader(context, [end, ...lines.flat()], TODAY);
    const rows = { breakage: [] as [string, string, ...number[]][], surprise: [] as [string, string, ...number[]][] };
    for (const line of lines) {
      const [point, previous] = line;
      const dataset = await buildDataset(context, timeline, point, previous);
      const models = impactModels(dataset, shipped);
      const forecasts = forecastImpact(models, dataset.target, shipped);
      const fitted = dataset.trainingReleases.map((release) => forecastImpact(models, release, shipped));
      const truth = await trainingReleaseOf(context, hindsight, line);
      for (const kind of ['breakage', 'surprise'] as const) {
        const [{ scores, threshold, caveat }, labels] = [forecasts[kind], LABELS[kind](truth, hindsight.fixes)];
        const examples = labels?.filter(Boolean).length ?? 0;
        if (caveat || examples < MIN_EXAMPLES)
          console.log(`${point.name}, ${kind}: ${examples} files. ${caveat ?? ''}`);
        if (!labels || examples < MIN_EXAMPLES) continue;
        const known = dataset.trainingReleases.map((release) => LABELS[kind](release, dataset.fixes) ?? []);
        const earlier = fitted.flatMap((each, at) => (known[at]!.length > 0 ? each[kind].scores : []));
        const { size, linesAdded } = baselines(truth);
        const rankings = [
          scores,
          paperScores(dataset, known, kind, shipped),
          truth.files.map(size!),
          truth.files.map(linesAdded!),
        ];
        rows[kind].push([
          point.name,
          `${examples}/${labels.length}`,
          auc(scores, labels),
          ...liftAt(scores, labels, threshold),
          ...liftAt(scores, labels, cutAtRecall(earlier, known.flat())),
          ...rankings.map((each) => liftAt(each, labels, cutAtRecall(each, labels))[0]),
        ]);
      }
    }
    for (const [kind, each] of Object.entries(rows)) {
      const middle = each.length > 0 ? [['median', '', ...columnMedians(each.map(([, , ...figures]) => figures))]] : [];
      printTable(`${name}, ${kind}`, HEADER, [...each, ...middle]);
    }
  });
}
