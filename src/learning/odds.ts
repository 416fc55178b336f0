const EDGE = 1e-6;

/** Log-odds, kept finite at 0 and 1. */
export function logit(probability: number): number {
  const bounded = Math.min(1 - EDGE, Math.max(EDGE, probability));
  return Math.log(bounded / (1 - bounded));
}

export function sigmoid(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

/** The weighted share of positive labels, pulled slightly towards a half so that it is never 0 or 1. */
export function baseRate(labels: readonly number[], weights?: readonly number[]): number {
  let positive = 0.5;
  let total = 1;
  for (const [row, label] of labels.entries()) {
    positive += label * (weights?.[row] ?? 1);
    total += weights?.[row] ?? 1;
  }
  return positive / total;
}
