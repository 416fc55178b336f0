import type { Place } from '../types.ts';

/** One place where an edit is made. `line` is its first line in the new file, or where the deleted lines stood. */
export interface Occurrence extends Place {
  /** Its lines that need review, in the new file and in the old one. */
  added: number[];
  deleted: number[];
}

/** One edit that is made in several places. It is not proven, so its lines keep their categories. */
export interface Repeat {
  /** The code that goes and the code that comes, as in the first place. One of them may be empty. */
  before: string;
  after: string;
  count: number;
  /** The first is the one to read, and the others are folded into it. */
  places: Occurrence[];
  /** Places where such code was changed in another way. */
  differing: Place[];
  /** Places in the new version that still have the old code. */
  missed: (Place & { text: string })[];
}
