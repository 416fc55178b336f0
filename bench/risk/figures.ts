import { bootstrap, type Estimate } from '../../src/learning/bootstrap.ts';
import { auc, cuts, prAuc } from '../../src/learning/measures.ts';
import type { Sample } from './samples.ts';

/** JIT-Defects4J's. */
export function labelsOf(samples: readonly Sample[]): number[] {
  return samples.map(({ blame }) => Number(blame!.buggy));
}

/** AUC, PR-AUC, and the share of the buggy commits that are among the riskiest tenth. */
export function ranking(scores: readonly number[], samples: readonly Sample[]) {
  const labels = labelsOf(samples);
  const all = cuts(scores, labels);
  const tenth = all.findLast(({ positives, negatives }) => positives + negatives <= labels.length / 10);
  return {
    auc: auc(scores, labels),
    prAuc: prAuc(scores, labels),
    topTenth: (tenth?.positives ?? 0) / all.at(-1)!.positives,
  };
}

export function rankingWithIntervals(scores: readonly number[], samples: readonly Sample[]) {
  const estimates = bootstrap([...samples.keys()], (rows) =>
    ranking(
      rows.map((row) => scores[row]!),
      rows.map((row) => samples[row]!),
    ),
  );
  return withInterval(estimates);
}

export function withInterval(estimates: Record<string, Estimate>): Record<string, string> {
  const cells = Object.entries(estimates).map(([name, { value, low, high }]) => [
    name,
    `${value.toFixed(3)} (${low.toFixed(3)}-${high.toFixed(3)})`,
  ]);
  return Object.fromEntries(cells);
}

export function printTable(title: string, rows: Record<string, Record<string, number | string>>): void {
  const round = (_: string, value: unknown) => (typeof value === 'number' ? Number(value.toFixed(3)) : value);
  console.log(`\n${title}`);
  console.table(JSON.parse(JSON.stringify(rows, round)));
}
