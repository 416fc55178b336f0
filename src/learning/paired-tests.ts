import { mean, sampleVariance } from 'simple-statistics';

type Values = readonly number[];

/** The exact two-sided p-value of Wilcoxon's signed-rank test. Equal pairs are dropped; ties share their ranks. */
export function wilcoxon(a: Values, b: Values): number {
  const differences = a.map((value, pair) => value - b[pair]!).filter((difference) => difference !== 0);
  const sizes = differences.map(Math.abs).sort((x, y) => x - y);
  // Doubled, so that a shared rank is a whole number.
  const ranks = differences.map((each) => sizes.indexOf(Math.abs(each)) + sizes.lastIndexOf(Math.abs(each)) + 2);
  const total = ranks.reduce((sum, rank) => sum + rank, 0);
  const positive = ranks.reduce((sum, rank, pair) => (differences[pair]! > 0 ? sum + rank : sum), 0);
  const chances = new Float64Array(total + 1).fill(1, 0, 1);
  for (const rank of ranks) {
    for (let sum = total; sum >= 0; sum--) chances[sum] = (chances[sum]! + (chances[sum - rank] ?? 0)) / 2;
  }
  const tail = chances.subarray(0, Math.min(positive, total - positive) + 1).reduce((sum, chance) => sum + chance);
  return Math.min(1, 2 * tail);
}

/** Holm's correction for several tests, in the order given. */
export function holm(pValues: Values): number[] {
  const adjusted = [...pValues];
  let floor = 0;
  for (const [rank, test] of [...pValues.keys()].sort((x, y) => pValues[x]! - pValues[y]!).entries()) {
    floor = Math.max(floor, Math.min(1, (pValues.length - rank) * pValues[test]!));
    adjusted[test] = floor;
  }
  return adjusted;
}

export function cohensD(a: Values, b: Values): number {
  return (mean([...a]) - mean([...b])) / Math.sqrt((sampleVariance([...a]) + sampleVariance([...b])) / 2);
}
