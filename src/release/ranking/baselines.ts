import { sumOf } from '../../totals.ts';
import type { ReleaseSnapshot } from '../dataset/snapshot.ts';
import { touched } from '../features/paper.ts';
import type { Profile } from '../features/profiles.ts';
import { DAY } from '../time.ts';

/** The simple rules that a ranking has to beat. */
export function baselines({ span, fixes }: ReleaseSnapshot): Record<string, (profile: Profile) => number> {
  const first = [...fixes.values()].reduce((time, fix) => Math.min(time, fix.time), span.point.time - 1);
  const recency = (time: number): number => (time - first) / (span.point.time - first);
  return {
    size: ({ unit }) => unit.size,
    linesAdded: ({ activity }) => activity.releaseEdits.reduce((sum, edit) => sum + edit.added, 0),
    churn: ({ activity }) => activity.edits.reduce((sum, edit) => sum + touched(edit), 0),
    // With a half-life of 180 days.
    recentChanges: ({ activity }) =>
      sumOf(
        activity.edits,
        ({ commit }) =>
          2 ** ((commit.committedAt - span.point.time) / (180 * DAY)) / Math.sqrt(Math.max(1, commit.files)),
      ),
    // Lewis et al., "Does bug prediction support human developers?" (2013).
    bugspots: ({ activity }) =>
      activity.fixes.reduce((sum, fix) => sum + 1 / (1 + Math.exp(12 - 12 * recency(fix.time))), 0),
  };
}
