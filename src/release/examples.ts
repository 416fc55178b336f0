import { seededRandom } from '../learning/random.ts';
import type { Level } from './code.ts';
import { bugCounts, type Defect } from './defects.ts';
import type { Profile } from './features/profiles.ts';
import type { Survey } from './survey.ts';

/** Fewer defective examples than this teach nothing. */
export const MIN_DEFECTIVE = 10;

export function labelsOf(survey: Survey, defects: readonly Defect[], level: Level): number[] {
  const counts = bugCounts(defects, level);
  return survey[level].map(({ unit }) => Number(counts.has(unit.id)));
}

export interface Sample {
  profiles: Profile[];
  labels: number[];
  /** How many rows each stands for. */
  weights: number[];
}

/** About `limit` defective and `limit` clean rows at most, so that training takes no longer on a large project. */
export function sample(profiles: Profile[], labels: number[], limit: number): Sample {
  const defective = labels.reduce((sum, label) => sum + label, 0);
  const rates = [labels.length - defective, defective].map((rows) => Math.min(1, limit / rows));
  const random = seededRandom(1);
  const kept = [...labels.keys()].filter((row) => random() < rates[labels[row]!]!);
  return {
    profiles: kept.map((row) => profiles[row]!),
    labels: kept.map((row) => labels[row]!),
    weights: kept.map((row) => 1 / rates[labels[row]!]!),
  };
}
