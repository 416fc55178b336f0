import { binColumns, MAX_BINS } from './bins.ts';
import type { Examples } from './types.ts';

/** Best-first search gives up after this many expansions without a gain, as Hall's does. */
const PATIENCE = 5;

/**
 * Correlation-based feature selection (Hall, 1998): the columns that say most about the label and least about each
 * other, by symmetrical uncertainty on quantile bins.
 */
export function selectFeatures({ rows, labels, weights }: Examples): number[] {
  const columns = binColumns(rows).map((column) => column.bins);
  const target = Uint8Array.from(labels);
  const relevance = columns.map((column) => symmetricalUncertainty(column, target, weights));
  const redundancy = columns.map((a, i) => columns.slice(0, i).map((b) => symmetricalUncertainty(a, b, weights)));

  function merit(subset: number[]): number {
    let signal = 0;
    let overlap = 0;
    for (const i of subset) {
      signal += relevance[i]!;
      for (const j of subset) overlap += j < i ? 2 * redundancy[i]![j]! : 0;
    }
    return signal / Math.sqrt(subset.length + overlap);
  }

  let best = { subset: [] as number[], merit: 0 };
  const open = [best];
  const seen = new Set(['']);
  for (let stale = 0; stale < PATIENCE && open.length > 0; stale++) {
    const { subset } = open.sort((a, b) => a.merit - b.merit).pop()!;
    for (const column of columns.keys()) {
      const toggled = subset.includes(column) ? subset.filter((other) => other !== column) : [...subset, column];
      if (seen.has(toggled.sort((a, b) => a - b).join())) continue;
      seen.add(toggled.join());
      const next = { subset: toggled, merit: merit(toggled) };
      open.push(next);
      if (next.merit > best.merit + 1e-9) [best, stale] = [next, -1];
    }
  }
  return best.subset;
}

function symmetricalUncertainty(a: Uint8Array, b: Uint8Array, weights: readonly number[] | undefined): number {
  const [left, right, joint] = [
    new Float64Array(MAX_BINS),
    new Float64Array(MAX_BINS),
    new Float64Array(MAX_BINS ** 2),
  ];
  for (let row = 0; row < a.length; row++) {
    const weight = weights?.[row] ?? 1;
    left[a[row]!]! += weight;
    right[b[row]!]! += weight;
    joint[a[row]! * MAX_BINS + b[row]!]! += weight;
  }
  const apart = entropy(left) + entropy(right);
  return apart > 0 ? (2 * (apart - entropy(joint))) / apart : 0;
}

function entropy(masses: Float64Array): number {
  const total = masses.reduce((sum, mass) => sum + mass, 0);
  return masses.reduce((sum, mass) => (mass > 0 ? sum - (mass / total) * Math.log(mass / total) : sum), 0);
}
