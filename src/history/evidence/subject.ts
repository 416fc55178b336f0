import type { LinesToReview } from '../../changes/review-lines.ts';
import type { Change } from '../../changes/types.ts';
import type { ChangeRecord, History } from '../types.ts';
import type { Past, PastCommit } from './past.ts';

/** A change as the features, reasons and checks see it. */
export interface Subject {
  change: Change;
  review: LinesToReview;
  /** Of its commits. None for uncommitted work. */
  messages: readonly string[];
  /** Null without an index. */
  lineage: Lineage | null;
  /** The paths of files that only repeat an edit, once `withoutRepeats` has taken their lines out. */
  folded?: ReadonlySet<string>;
}

/** What came before a change. */
export interface Lineage {
  record: ChangeRecord;
  history: Pick<History, 'commit'>;
  past: Past;
  /** Seconds since the epoch. */
  time: number;
  author: string;
}

export const DAY = 86_400;
export const YEAR = 365.25 * DAY;

/** Never negative, although clocks can be wrong. */
export function daysSince({ commit }: Pick<PastCommit, 'commit'>, time: number): number {
  return Math.max(0, time - commit.committedAt) / DAY;
}
