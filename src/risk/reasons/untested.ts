import { meanOf, sumOf } from '../../totals.ts';
import { count, percent } from '../../words.ts';
import { complexityRise } from '../features/logic.ts';
import type { Explainer } from './reasons.ts';

const FEWEST_BRANCHES = 5;
const RECENT_COMMITS = 500;
const SIZEABLE_LINES = 20;
/** Where tests are not the custom, saying so on every change would only nag. */
const CUSTOMARY = 0.4;

export const untested: Explainer = {
  kind: 'untested-branches',
  features: ['complexityAdded', 'edit.newBranch', 'branchesInExisting'],
  explain({ change, review, lineage }) {
    const branches = Math.min(
      sumOf(review.methods, complexityRise),
      // Branches that only went from one method to another are not new.
      sumOf(review.methods, ({ before, after }) => (after?.complexity ?? 1) - (before?.complexity ?? 1)),
    );
    if (!lineage || branches < FEWEST_BRANCHES || change.files.some(({ kind }) => kind === 'test')) return null;
    const sizeable = lineage.past.commits
      .slice(-RECENT_COMMITS)
      .filter(({ commit }) => commit.reviewAdded >= SIZEABLE_LINES);
    const custom = meanOf(sizeable, ({ tested }) => tested);
    if (sizeable.length < 10 || custom < CUSTOMARY) return null;
    return {
      message: `It adds ${count(branches, 'branch', 'branches')} and changes no Java test; ${percent(custom)} of the recent larger changes here did.`,
      nextStep: 'Add a test that takes them.',
      place: null,
    };
  },
};
