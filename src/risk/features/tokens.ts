import type { ReviewLine } from '../../changes/review-lines.ts';
import type { Subject } from '../../history/evidence/subject.ts';
import { TRAITS } from '../../java/traits.ts';
import { sumOf } from '../../totals.ts';
import type { Features } from './features.ts';

const NEW = TRAITS.map((trait) => `new.${trait}`);
const EDITED = TRAITS.map((trait) => `edited.${trait}`);

/**
 * Tokens grouped by category, as in the CAT paper, but counted by kind and not by spelling, so that they carry from one
 * project to another. The informative groups (new and edited code) get a count of each kind; deleted code, which
 * tells least, gets only its size.
 */
export function tokens({ review: { added, deleted } }: Subject): Features {
  const written = added.filter(({ category }) => category === 'Add');
  const edited = added.filter(({ category }) => category !== 'Add');
  const features: Features = {
    'new.tokens': tokenCount(written),
    'edited.tokens': tokenCount(edited),
    'deleted.tokens': tokenCount(deleted),
  };
  countTraits(features, NEW, written);
  countTraits(features, EDITED, edited);
  return features;
}

function tokenCount(lines: ReviewLine[]): number {
  return sumOf(lines, (line) => line.tokens);
}

function countTraits(features: Features, names: string[], lines: ReviewLine[]): void {
  for (let bit = 0; bit < names.length; bit++) {
    let count = 0;
    for (const { traits } of lines) count += (traits >> bit) & 1;
    features[names[bit]!] = count;
  }
}
