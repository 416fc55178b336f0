type Values = readonly number[];

/** Shares of all effort spent and of all defects found, after each inspected row. */
export interface EffortPoint {
  effort: number;
  recall: number;
}

/** Inspects rows from the highest priority down; ties keep their order. A label may be a count of defects. */
export function effortCurve(priorities: Values, labels: Values, efforts: Values): EffortPoint[] {
  const allEffort = efforts.reduce((sum, effort) => sum + effort, 0);
  const allDefects = labels.reduce((sum, label) => sum + label, 0);
  let spent = 0;
  let found = 0;
  return [...priorities.keys()]
    .sort((a, b) => priorities[b]! - priorities[a]!)
    .map((row) => {
      spent += efforts[row]!;
      found += labels[row]!;
      return { effort: spent / allEffort, recall: found / allDefects };
    });
}

/** Score for each unit of effort: the priority that effort-aware measures rank by. */
export function densities(scores: Values, efforts: Values): number[] {
  return scores.map((score, row) => score / Math.max(1, efforts[row]!));
}

/** Recall@20%Effort for a share of 0.2, which is also PofB20. Only rows that fit the budget whole count. */
export function recallAtEffort(curve: readonly EffortPoint[], share: number): number {
  return curve.findLast((point) => point.effort <= share)?.recall ?? 0;
}

/** Effort@20%Recall for a share of 0.2. */
export function effortAtRecall(curve: readonly EffortPoint[], share: number): number {
  return curve.find((point) => point.recall >= share)?.effort ?? Number.NaN;
}

/** 1 for the best possible order of inspection and 0 for the worst, by area under the effort curve. */
export function popt(priorities: Values, labels: Values, efforts: Values): number {
  const best = area(effortCurve(densities(labels, efforts), labels, efforts));
  // The worst order is the best one reversed, which turns its curve about the centre.
  const worst = 1 - best;
  return 1 - (best - area(effortCurve(priorities, labels, efforts))) / (best - worst);
}

function area(curve: readonly EffortPoint[]): number {
  let sum = 0;
  let last = { effort: 0, recall: 0 };
  for (const point of curve) {
    sum += ((point.effort - last.effort) * (point.recall + last.recall)) / 2;
    last = point;
  }
  return sum;
}
