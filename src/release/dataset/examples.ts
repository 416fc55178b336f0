import { seededRandom } from '../../learning/random.ts';
import type { Examples } from '../../learning/types.ts';
import type { Level } from '../code/code.ts';
import { bugCounts, type Defect } from './defects.ts';
import type { ReleaseSnapshot } from './snapshot.ts';

/** Fewer defective examples than this teach nothing. */
export const MIN_DEFECTIVE = 10;
/** Of the defective and of the clean rows of one release, so that training takes no longer on a large project. */
const MAX_ROWS = 1500;

export function labelsOf(snapshot: ReleaseSnapshot, defects: readonly Defect[], level: Level): number[] {
  const counts = bugCounts(defects, level);
  return snapshot[level].map(({ unit }) => Number(counts.has(unit.id)));
}

/** Draws one release's rows. A weight says how many rows one stands for. */
export function sample(labels: number[], rowAt: (row: number) => number[]): Required<Examples> {
  const defective = labels.filter(Boolean).length;
  const rate = (row: number): number => Math.min(1, MAX_ROWS / (labels[row] ? defective : labels.length - defective));
  const random = seededRandom(1);
  const kept = [...labels.keys()].filter((row) => random() < rate(row));
  return {
    rows: kept.map(rowAt),
    labels: kept.map((row) => labels[row]!),
    weights: kept.map((row) => 1 / rate(row)),
  };
}

export function pool(samples: Required<Examples>[]): Required<Examples> {
  return {
    rows: samples.flatMap((each) => each.rows),
    labels: samples.flatMap((each) => each.labels),
    weights: samples.flatMap((each) => each.weights),
  };
}
