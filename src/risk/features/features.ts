import type { Subject } from '../../history/evidence/subject.ts';
import { age } from './age.ts';
import { behaviour } from './behaviour.ts';
import { kamei } from './kamei.ts';
import { logic } from './logic.ts';
import { refactoringAware } from './refactoring-aware.ts';
import { withoutRepeats } from './repeats.ts';
import { tokens } from './tokens.ts';
import { trackRecord } from './track-record.ts';

/** Values by name. A feature that cannot be known, as without an index, is left out. */
export type Features = Record<string, number>;

export const FEATURE_GROUPS = { kamei, refactoringAware, tokens, logic, behaviour, trackRecord, age };

export function featuresOf(subject: Subject): Features {
  const folded = withoutRepeats(subject);
  return Object.assign({}, ...Object.values(FEATURE_GROUPS).map((group) => group(folded)));
}
