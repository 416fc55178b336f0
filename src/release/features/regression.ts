import { sumOf } from '../../totals.ts';
import type { ReleaseSnapshot } from '../dataset/snapshot.ts';
import { touched } from './paper.ts';
import { isNew, type Profile } from './profiles.ts';

/** Keeps the logarithm finite for a commit without risk. */
const LEAST_RISK = 5e-4;

/** `standing` is the log-odds of any bug in the method, against the release's typical one. */
type Column = (method: Profile, snapshot: ReleaseSnapshot, standing: number) => number;

/** Of a method that the release changed. */
export const REGRESSION_FEATURES: Record<string, Column> = {
  riskShare: (method, snapshot) => Math.log(LEAST_RISK + riskShare(method, snapshot)),
  added: ({ activity }) => Math.log1p(sumOf(activity.releaseEdits, ({ added }) => added)),
  conditions: ({ activity }) => Math.log1p(sumOf(activity.releaseEdits, ({ conditions }) => conditions)),
  calls: ({ unit }) => Math.log1p(unit.calls),
  isNew: (method) => Number(isNew(method)),
  standing: (_method, _snapshot, standing) => standing,
};

/** Each commit's risk is shared out among the lines that it changed. */
function riskShare({ activity }: Profile, { risks }: ReleaseSnapshot): number {
  return sumOf(activity.releaseEdits, (edit) => {
    const { commit } = edit;
    return (
      (risks.get(commit) ?? 0) * Math.min(1, touched(edit) / Math.max(1, commit.reviewAdded + commit.reviewDeleted))
    );
  });
}
