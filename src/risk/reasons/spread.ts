import { distinct } from '../../totals.ts';
import { count } from '../../words.ts';
import { withoutRepeats } from '../features/repeats.ts';
import { HUGE_LINES } from '../model/levels.ts';
import type { Explainer } from './reasons.ts';

const WIDE_METHODS = 15;
const WIDE_FILES = 5;

export const spread: Explainer = {
  kind: 'spread',
  features: ['reviewFiles', 'editedMethods', 'nf', 'nd', 'entropy'],
  explain(evidence) {
    const { review } = withoutRepeats(evidence);
    const edited = review.methods.filter(({ before, after }) => before && after);
    const files = distinct(edited, ({ after }) => after!.path);
    const wide = edited.length >= WIDE_METHODS && files >= WIDE_FILES;
    if (!wide && review.added.length < HUGE_LINES) return null;
    return {
      message: wide
        ? `It edits ${count(edited.length, 'existing method')} in ${count(files, 'file')}.`
        : `It adds ${count(review.added.length, 'line')} that need review.`,
      nextStep: 'If some of that can land by itself, split it off.',
      place: null,
    };
  },
};
