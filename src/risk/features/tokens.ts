import { TRAITS } from '../../java/traits.ts';
import type { ReviewLine } from '../review.ts';
import type { Subject } from '../subject.ts';
import { sumOf } from '../tally.ts';
import type { Features } from './features.ts';

/**
 * Tokens grouped by category, as in the CAT paper, but counted by kind and not by spelling, so that they carry from one
 * project to another. The informative groups (new and edited code) get a count of each kind; deleted code, which
 * tells least, gets only its size.
 */
export function tokens({ review: { added, deleted } }: Subject): Features {
  const written = added.filter(({ category }) => category === 'Add');
  const edited = added.filter(({ category }) => category !== 'Add');
  return {
    'new.tokens': tokenCount(written),
    'edited.tokens': tokenCount(edited),
    'deleted.tokens': tokenCount(deleted),
    ...traitCounts('new', written),
    ...traitCounts('edited', edited),
  };
}

function tokenCount(lines: ReviewLine[]): number {
  return sumOf(lines, (line) => line.tokens);
}

function traitCounts(group: string, lines: ReviewLine[]): Features {
  const counts = TRAITS.map((trait, bit) => [`${group}.${trait}`, sumOf(lines, ({ traits }) => (traits >> bit) & 1)]);
  return Object.fromEntries(counts);
}
