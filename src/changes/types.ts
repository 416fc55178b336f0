import type { FileKind } from '../builds/file-kinds.ts';
import type { FileDiff } from '../git/types.ts';
import type { Visibility } from '../java/elements.ts';
import type { Category } from './categories.ts';
import type { Signals } from './signals/types.ts';

export type { FileKind };

export interface Place {
  path: string;
  line: number;
}

export interface ChangedLine {
  /** In the new file for an added line, in the old file for a deleted one. */
  line: number;
  category: Category;
  /** The line on the other side that holds the same statement, whether or not the change is pure. */
  counterpart: Place | null;
  /** Bits of `TRAITS`; 0 for a line without code. */
  traits: number;
  /** How many tokens start on the line. */
  tokens: number;
  /** How many statements it is nested in; 0 for a member's header, 1 for the top of its body. */
  depth: number;
  /** Index into `Change.elements` of the innermost named element around the line, or -1. */
  element: number;
}

export interface FileChange extends FileDiff {
  kind: FileKind;
  /** Exactly git's added and deleted lines, ascending. Empty unless the file is Java. */
  added: ChangedLine[];
  deleted: ChangedLine[];
  linesBefore: number;
  linesAfter: number;
}

/** One version of a class, method or field. Anonymous and local classes belong to the member around them. */
export interface ElementVersion {
  path: string;
  /** Unique within its file: `Outer.Inner`, `Outer.Inner#put(String,int)` or `Outer.Inner#size`. */
  key: string;
  /** From the first annotation or modifier, without the Javadoc, to the last token. */
  startLine: number;
  endLine: number;
  /** Cyclomatic complexity; 0 for a class. */
  complexity: number;
  visibility: Visibility;
}

export type Aspect =
  | 'body'
  | 'comment'
  | 'documentation'
  | 'name'
  | 'parameters'
  | 'type'
  | 'exceptions'
  | 'modifiers'
  | 'annotations'
  | 'move'
  | 'container';

/**
 * An element that was added, removed or changed, or whose path or key differs. Every element that is not listed
 * keeps its path and key. Constructors and initialiser blocks are methods.
 */
export interface ElementChange {
  kind: 'class' | 'method' | 'field';
  before: ElementVersion | null;
  after: ElementVersion | null;
  /** What differs. `container` means that only its class or file was renamed or moved. */
  aspects: Aspect[];
  /** Some line of it needs review. For a class, that includes its members' lines. */
  behaviour: boolean;
  /** For a new method, the old methods that it was extracted or copied from, best first. */
  sources: ElementVersion[];
}

export interface Refactoring {
  /** RefactoringMiner's name for it, such as `Extract Method`. */
  type: string;
  pure: boolean;
  /** Simple names of the element concerned. */
  oldName: string | null;
  newName: string | null;
  before: Place | null;
  after: Place | null;
}

/** A change of behaviour inside what looks like a refactoring or a move. */
export interface HiddenEdit extends Place {
  kind: 'lock' | 'guard' | 'finally' | 'order' | 'binding' | 'arguments' | 'type' | 'edit';
  /** Name of the member, such as `Pool.release`. */
  element: string;
  /** What differs, as a clause. Text from the repository stands between backticks, and holds none itself. */
  difference: string;
}

/** Why part of a file counts as plain adds, deletes and edits. A result with a `missing` gap must not be cached. */
export interface Gap {
  path: string;
  reason: 'missing' | 'too-large' | 'budget' | 'syntax' | 'failed';
}

/** What really changed between two trees. Plain data: it survives JSON and the trip between threads. */
export interface Change {
  /** Every line is discounted or cosmetic, and every other file is documentation. */
  pure: boolean;
  files: FileChange[];
  elements: ElementChange[];
  refactorings: Refactoring[];
  hiddenEdits: HiddenEdit[];
  gaps: Gap[];
  /** For the commit model. Absent from a change that is not to be scored. */
  signals?: Signals;
}
