type Values = readonly number[];

export interface Classification {
  precision: number;
  recall: number;
  f1: number;
}

/** The rows at or above one score. */
export interface Cut {
  threshold: number;
  positives: number;
  negatives: number;
}

/** One cut for each distinct score, highest first, so that ties never depend on the order of the rows. */
export function cuts(scores: Values, labels: Values): Cut[] {
  const result: Cut[] = [];
  let positives = 0;
  let negatives = 0;
  for (const row of [...scores.keys()].sort((a, b) => scores[b]! - scores[a]!)) {
    positives += labels[row]!;
    negatives += 1 - labels[row]!;
    if (result.at(-1)?.threshold === scores[row]) result.pop();
    result.push({ threshold: scores[row]!, positives, negatives });
  }
  return result;
}

const NOTHING: Cut = { threshold: Infinity, positives: 0, negatives: 0 };

/** Area under the ROC curve. NaN unless both classes are present. */
export function auc(scores: Values, labels: Values): number {
  let area = 0;
  let last = NOTHING;
  for (const cut of cuts(scores, labels)) {
    area += ((cut.negatives - last.negatives) * (cut.positives + last.positives)) / 2;
    last = cut;
  }
  return area / (last.positives * last.negatives);
}

/** Area under the precision-recall curve, as average precision. NaN without positives. */
export function prAuc(scores: Values, labels: Values): number {
  let area = 0;
  let last = NOTHING;
  for (const cut of cuts(scores, labels)) {
    area += ((cut.positives - last.positives) * cut.positives) / (cut.positives + cut.negatives);
    last = cut;
  }
  return area / last.positives;
}

/** Precision, recall and F1 when every score at or above the threshold is flagged. */
export function classification(scores: Values, labels: Values, threshold: number): Classification {
  const all = cuts(scores, labels);
  return classificationAt(all.findLast((cut) => cut.threshold >= threshold) ?? NOTHING, all.at(-1) ?? NOTHING);
}

export function bestF1Threshold(scores: Values, labels: Values): number {
  const all = cuts(scores, labels);
  const f1 = (cut: Cut) => classificationAt(cut, all.at(-1)!).f1;
  return all.reduce((best, cut) => (f1(cut) > f1(best) ? cut : best), NOTHING).threshold;
}

function classificationAt({ positives, negatives }: Cut, whole: Cut): Classification {
  return {
    precision: positives / (positives + negatives) || 0,
    recall: positives / whole.positives || 0,
    f1: (2 * positives) / (positives + negatives + whole.positives) || 0,
  };
}
