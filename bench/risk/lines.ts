// How often a buggy line is among a commit's top five, on the test commits of JIT-Defects4J that add 50 lines or more.

import { linesToReview, pathOf } from '../../src/changes/review-lines.ts';
import type { Change, Place } from '../../src/changes/types.ts';
import { lineShares, rankLines } from '../../src/risk/lines/ranking.ts';
import { meanOf, sumOf } from '../../src/totals.ts';
import { printTable } from './figures.ts';
import { withHistory } from './project.ts';
import { buggyLines, labelledPart, labelRows } from './samples.ts';

const TOP = 5;
const FEWEST_ADDED = 50;

/** That five lines drawn at random hold a buggy one. */
function chance(lines: Place[], isBuggy: (line: Place) => boolean): number {
  const buggy = sumOf(lines, isBuggy);
  let miss = 1;
  for (let drawn = 0; drawn < Math.min(TOP, lines.length); drawn++) {
    miss *= Math.max(0, lines.length - buggy - drawn) / (lines.length - drawn);
  }
  return 1 - miss;
}

function addedLines({ files }: Change): Place[] {
  return files.flatMap((file) => file.added.map(({ line }) => ({ path: pathOf(file), line })));
}

const blamed = buggyLines();
const results: Record<'anyLine' | 'reviewLine' | 'longest' | 'foreshock', number>[] = [];
for (const rows of labelRows().values()) {
  const ids = rows.filter((row) => row.time_split === 'test' && row.buggy === '1').map(({ sha }) => sha);
  await withHistory(labelledPart(rows), async (history) => {
    await history.index(ids);
    for (const id of ids) {
      const { change } = await history.record(id);
      const isBuggy = ({ path, line }: Place) => blamed.has(`${id} ${path} ${line}`);
      const added = addedLines(change);
      if (added.length < FEWEST_ADDED || !added.some(isBuggy)) continue;
      const hit = (ranked: Place[]) => Number(ranked.slice(0, TOP).some(isBuggy));
      const review = linesToReview(change).added;
      results.push({
        anyLine: chance(added, isBuggy),
        reviewLine: chance(review, isBuggy),
        longest: hit(review.toSorted((a, b) => b.tokens - a.tokens)),
        foreshock: hit(rankLines(lineShares(change), 1)),
      });
    }
  });
}

const baseline = meanOf(results, ({ anyLine }) => anyLine);
function row(name: keyof (typeof results)[number]) {
  const share = meanOf(results, (result) => result[name]);
  return { share, timesChance: share / baseline };
}
printTable(`A buggy line among the top ${TOP}, in ${results.length} commits`, {
  'Any added Java lines': row('anyLine'),
  'Any lines that need review': row('reviewLine'),
  'The longest lines that need review': row('longest'),
  Foreshock: row('foreshock'),
});
