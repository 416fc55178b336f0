import type { Subject } from '../../history/evidence/subject.ts';
import { intent } from './intent.ts';
import { kamei } from './kamei.ts';
import { logic } from './logic.ts';
import { refactoringAware } from './refactoring-aware.ts';
import { tokens } from './tokens.ts';
import { trackRecord } from './track-record.ts';

/** Values by name. A feature that cannot be known, as without an index, is left out. */
export type Features = Record<string, number>;

export const FEATURE_GROUPS = { kamei, refactoringAware, tokens, logic, intent, trackRecord };

export function featuresOf(subject: Subject): Features {
  return Object.assign({}, ...Object.values(FEATURE_GROUPS).map((group) => group(subject)));
}
