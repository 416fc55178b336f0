import type { Rows } from './types.ts';

export const MAX_BINS = 32;
/** Quantiles of this many rows are as good as those of all. */
const SAMPLE_ROWS = 4000;

/** One feature, cut at its quantiles. A row is in bin `b` when `b` thresholds are at or below its value. */
export interface BinnedColumn {
  bins: Uint8Array;
  thresholds: number[];
}

export function binColumns(rows: Rows): BinnedColumn[] {
  const stride = Math.ceil(rows.length / SAMPLE_ROWS);
  const sample = rows.filter((_, index) => index % stride === 0);
  return (rows[0] ?? []).map((_, column) => {
    const thresholds = cutPoints(new Float64Array(sample.map((row) => row[column]!)).sort());
    const bins = new Uint8Array(rows.length);
    for (let index = 0; index < rows.length; index++) bins[index] = binOf(rows[index]![column]!, thresholds);
    return { bins, thresholds };
  });
}

/** Shares the bins among the rows that remain, so that a count that is mostly zero still gets fine bins above it. */
function cutPoints(sorted: Float64Array): number[] {
  const thresholds: number[] = [];
  let start = 0;
  for (let index = 1; index < sorted.length && thresholds.length < MAX_BINS - 1; index++) {
    const full = index - start >= (sorted.length - start) / (MAX_BINS - thresholds.length);
    if (!full || sorted[index] === sorted[index - 1]) continue;
    thresholds.push(between(sorted[index - 1]!, sorted[index]!));
    start = index;
  }
  return thresholds;
}

/** Prefers a short number, which keeps saved models small. */
function between(lower: number, upper: number): number {
  const short = Number(((lower + upper) / 2).toPrecision(4));
  return short > lower && short <= upper ? short : upper;
}

function binOf(value: number, thresholds: readonly number[]): number {
  let bin = 0;
  while (bin < thresholds.length && value >= thresholds[bin]!) bin++;
  return bin;
}
