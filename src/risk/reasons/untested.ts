import { count } from '../../words.ts';
import { complexityRise } from '../features/logic.ts';
import { sumOf } from '../tally.ts';
import type { Explainer } from './reasons.ts';

const FEWEST_BRANCHES = 3;

export const untested: Explainer = {
  kind: 'untested-branches',
  features: ['complexityAdded', 'complexityNet', 'complexityRise'],
  explain({ change, review }) {
    const branches = sumOf(review.methods, complexityRise);
    if (branches < FEWEST_BRANCHES || change.files.some(({ kind }) => kind === 'test')) return null;
    return {
      message: `It adds ${count(branches, 'branch', 'branches')}, and no Java test changes with it.`,
      nextStep: 'Add a test that takes them.',
      place: null,
    };
  },
};
