import type { Extraction, Matching, Site } from '../matching/types.ts';

/** A refactoring that a detector sees in the matching. The proofs decide whether it is pure. */
export interface Detection {
  type: string;
  oldName: string | null;
  newName: string | null;
  /** Where it shows: a header for a class or member, the declaring statement for a variable. */
  before: Site | null;
  after: Site | null;
  /** What must be proven for it to be pure: those statements, their whole elements, or an extraction. */
  extent: 'statement' | 'element' | Extraction;
}

export type Detector = (matching: Matching) => Iterable<Detection>;
