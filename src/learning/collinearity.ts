import { correlation, inverse, Matrix } from 'ml-matrix';
import type { Rows } from './types.ts';

const MAX_CORRELATION = 0.5;
const MAX_INFLATION = 2.5;

/**
 * Takes columns in order of preference, and keeps each that correlates at most 0.5 with those already kept and leaves
 * every variance inflation factor below 2.5 (Shihab et al., 2011). Constant columns go.
 */
export function pruneCollinear(rows: Rows, preference: readonly number[]): number[] {
  const correlations = correlation(new Matrix(rows as number[][]));
  const kept: number[] = [];
  for (const column of preference) {
    if (rows.every((row) => row[column] === rows[0]![column])) continue;
    if (kept.some((other) => Math.abs(correlations.get(column, other)) > MAX_CORRELATION)) continue;
    const trial = [...kept, column];
    const inflations = inverse(correlations.selection(trial, trial), true).diag();
    if (inflations.every((inflation) => inflation > 0.999 && inflation < MAX_INFLATION)) kept.push(column);
  }
  return kept;
}
