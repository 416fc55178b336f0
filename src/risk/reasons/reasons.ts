import type { Place } from '../../changes/types.ts';
import type { Evidence } from '../../history/evidence/evidence.ts';
import type { RankedLine, Reason } from '../types.ts';
import { amount } from './amount.ts';
import { fixHistory } from './fix-history.ts';
import { newLogic } from './new-logic.ts';
import { spread } from './spread.ts';
import { untested } from './untested.ts';

/** The score of an added line. */
export type LineRisk = (line: Place) => number;

/** Explains one group of features in the words of a review. */
export interface Explainer {
  kind: string;
  /** The features that it speaks for. */
  features: readonly string[];
  /** Null when it has nothing worth saying. */
  explain(evidence: Evidence, risk: LineRisk): Omit<Reason, 'kind'> | null;
}

export const EXPLAINERS: readonly Explainer[] = [newLogic, fixHistory, spread, untested];

const MOST_REASONS = 3;

/** `effect` says how far the probability would fall if some features had their typical values. */
export function reasonsFor(evidence: Evidence, lines: RankedLine[], effect: (features: readonly string[]) => number) {
  const scores = new Map(lines.map(({ path, line, score }) => [`${line} ${path}`, score]));
  const risk = ({ path, line }: Place) => scores.get(`${line} ${path}`) ?? 0;
  const reasons = EXPLAINERS.flatMap(({ kind, features, explain }) => {
    const found = explain(evidence, risk);
    return found ? [{ reason: { kind, ...found }, strength: effect(features) }] : [];
  })
    .sort((a, b) => b.strength - a.strength)
    .slice(0, MOST_REASONS)
    .map(({ reason }): Reason => reason);
  return reasons.length > 0 ? reasons : [amount(evidence, risk)];
}
