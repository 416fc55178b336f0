import type { Break } from '../../api/types.ts';
import type { Category } from '../../changes/categories.ts';
import type { Repeat } from '../../changes/repeats/types.ts';
import type { FileKind, Gap, HiddenEdit, Place, Refactoring } from '../../changes/types.ts';
import type { LineCounts } from '../../risk/types.ts';

export interface CategorisedLine {
  /** The new path and number of an added line; the old ones of a deleted line. */
  path: string;
  line: number;
  side: 'added' | 'deleted';
  category: Category;
}

/** A line of a diff. A line of context has both numbers and no category. */
export interface DiffRow {
  oldLine: number | null;
  newLine: number | null;
  text: string;
  category: Category | null;
  /** Where the same statement is on the other side. */
  counterpart: Place | null;
  /** The start and end of the part of `text` that differs from its counterpart. */
  difference: [number, number] | null;
  /** The index of the repeated edit that it is folded into. Null in the place that is there to read. */
  repeat: number | null;
}

export interface ChangedFile {
  /** Null for a deleted file. */
  path: string | null;
  /** Null for a new file. */
  oldPath: string | null;
  kind: FileKind;
  /** False if it is proven to keep behaviour, is documentation, or is generated. */
  review: boolean;
  /** Only when the diff was asked for. Outside Java, lines are plain adds and deletes. Empty for a binary file. */
  rows?: DiffRow[];
}

/** What really changed in a commit, a net change or uncommitted work. This is the JSON of `foreshock changes`. */
export interface Changes {
  /** Null for staged or uncommitted work. */
  commit: string | null;
  /** What it was compared with: the first parent, or the merge base. Null for a root commit. */
  base: string | null;
  /** Null unless it is one commit. */
  subject: string | null;
  pure: boolean;
  counts: LineCounts;
  /** Every added and deleted Java line. */
  lines: CategorisedLine[];
  refactorings: Refactoring[];
  /** Edits that are made more than once, the most frequent first. */
  repeats: Repeat[];
  hiddenEdits: HiddenEdit[];
  apiChanges: { change: Break['change']; reason: string; name: string; path: string }[];
  gaps: Gap[];
  files: ChangedFile[];
}

export interface ReviewPatch extends Pick<Changes, 'commit' | 'base' | 'subject'> {
  /** In the files' own encodings. Empty if nothing needs review. */
  patch: Uint8Array;
}
