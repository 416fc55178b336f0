// Files and methods of eight ActiveMQ and Groovy tags, against the post-release bugs of Yatish et al. and the defective
// lines of Wattanakriengkrai et al. Usage: npx tsx bench/release/labelled-tags.ts
import { accuracyOf, rankerScores } from '../../src/release/backtest.ts';
import { buildDataset } from '../../src/release/dataset/dataset.ts';
import { readCsv } from '../corpus.ts';
import { modelWithout } from './held-out.ts';
import { withProject } from './projects.ts';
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

for (const repo of new Set(files.map((row) => row.repo))) {
  const name = repo.split('/')[1]!;
  const shipped = modelWithout(name);
  await withProject(name, async ({ context, timeline }) => {
    for (const tag of new Set(files.filter((row) => row.repo === repo).map((row) => row.tag))) {
      const point = await timeline.point(tag);
      const dataset = await buildDataset(context, timeline, point, await timeline.previous(point));

      // A labelled file that we do not rank, such as a generated one, scores 0.
      const rows = files.filter((row) => row.tag === tag);
      const places = new Map(dataset.target.files.map(({ unit }, place) => [unit.path, place]));
      const scores = Object.entries(rankerScores(dataset, 'files', shipped)).map(([ranker, each]) => [
        ranker,
        rows.map(({ path }) => each[places.get(path) ?? -1] ?? 0),
      ]);
      const labels = rows.map((row) => Number(Number(row.post_release_bugs) > 0));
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
      const methods = dataset.target.methods.map(({ unit }) => unit);
      const held = methods.map(({ path, startLine, endLine }) =>
        Number(!!defective.get(path)?.some((line) => line >= startLine && line <= endLine)),
      );
      results.methods.set(
        tag,
        measure(
          rankerScores(dataset, 'methods', shipped),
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
