// Files and methods of eight ActiveMQ and Groovy tags, against the post-release bugs of Yatish et al. and the defective
// lines of Wattanakriengkrai et al. With --paper, also the paper's two scores, which take far longer.
// Usage: npx tsx bench/release/labelled-tags.ts [--paper]
import { accuracyOf, baselineScores, rankerScores } from '../../src/release/backtest.ts';
import type { Level } from '../../src/release/code/code.ts';
import type { ReleaseContext } from '../../src/release/context.ts';
import { buildDataset } from '../../src/release/dataset/dataset.ts';
import { openSnapshotReader } from '../../src/release/dataset/snapshot.ts';
import { probabilities } from '../../src/release/ranking/probabilities.ts';
import { shippedModel } from '../../src/release/ranking/shipped-model.ts';
import { spanOf } from '../../src/release/timeline/span.ts';
import type { Point, Timeline } from '../../src/release/timeline/timeline.ts';
import { sumOf } from '../../src/totals.ts';
import { readCsv } from '../corpus.ts';
import { withRepository } from './projects.ts';
import { type Figures, medians, printTable } from './table.ts';

const files =
  readCsv<Record<'repo' | 'tag' | 'path' | 'post_release_bugs' | 'code_lines', string>>('release-files.csv');
const lines = readCsv<Record<'tag' | 'path' | 'defective_lines', string>>('release-lines.csv');
const results = { files: new Map<string, Figures>(), methods: new Map<string, Figures>() };

function measure(scores: Record<string, number[]>, labels: number[], sizes: number[]): Figures {
  return Object.fromEntries(
    Object.entries(scores).map(([ranker, each]) => {
      const { auc, pofB } = accuracyOf(each, labels, sizes);
      return [ranker, [auc, pofB[1]!]];
    }),
  );
}

async function rankingsAt(context: ReleaseContext, timeline: Timeline, point: Point) {
  const shipped = shippedModel();
  const previous = await timeline.previous(point);
  if (process.argv.includes('--paper')) {
    const dataset = await buildDataset(context, timeline, point, previous);
    return { target: dataset.target, scoresOf: (level: Level) => rankerScores(dataset, level, shipped) };
  }
  const { snapshot } = await openSnapshotReader(context, [point, previous], point.time);
  const target = await snapshot(spanOf(context.history, point, previous));
  const scoresOf = (level: Level) => ({
    foreshock: probabilities(target[level], shipped[level]),
    ...baselineScores(target, level),
  });
  return { target, scoresOf };
}

let [expected, observed] = [0, 0];
for (const repo of new Set(files.map((row) => row.repo))) {
  await withRepository(repo, async (context, timeline) => {
    for (const tag of new Set(files.filter((row) => row.repo === repo).map((row) => row.tag))) {
      const point = await timeline.point(tag);
      const { target, scoresOf } = await rankingsAt(context, timeline, point);

      // A labelled file that we do not rank, such as a generated one, scores 0.
      const rows = files.filter((row) => row.tag === tag);
      const places = new Map(target.files.map(({ unit }, place) => [unit.path, place]));
      const scores = Object.entries(scoresOf('files')).map(([ranker, each]) => [
        ranker,
        rows.map(({ path }) => each[places.get(path) ?? -1] ?? 0),
      ]);
      const labels = rows.map((row) => Number(Number(row.post_release_bugs) > 0));
      expected += sumOf(Object.fromEntries(scores).foreshock, Number);
      observed += sumOf(labels, Number);
      results.files.set(
        tag,
        measure(
          Object.fromEntries(scores),
          labels,
          rows.map((row) => Number(row.code_lines)),
        ),
      );

      const defective = new Map(
        lines.filter((row) => row.tag === tag).map((row) => [row.path, row.defective_lines.split(';').map(Number)]),
      );
      const methods = target.methods.map(({ unit }) => unit);
      const held = methods.map(({ path, startLine, endLine }) =>
        Number(!!defective.get(path)?.some((line) => line >= startLine && line <= endLine)),
      );
      results.methods.set(
        tag,
        measure(
          scoresOf('methods'),
          held,
          methods.map(({ size }) => size),
        ),
      );
    }
  });
}

for (const [level, byTag] of Object.entries(results)) {
  const all = [...byTag.values()];
  printTable(
    `${level}, Foreshock`,
    ['tag', 'AUC', 'PofB20'],
    [...byTag].map(([tag, figures]) => [tag, ...figures.foreshock!]),
  );
  const rows = Object.entries(medians(all)).map(([ranker, row]) => [ranker, ...row]);
  printTable(`${level}, median of ${all.length} tags`, ['ranker', 'AUC', 'PofB20'], rows);
}
console.log(`\nDefective files: ${Math.round(expected)} expected within a year, ${observed} labelled.`);
