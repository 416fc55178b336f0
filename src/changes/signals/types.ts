/** How one statement of a member that already existed differs. */
export const STATEMENT_EDITS = [
  'newBranch',
  'newLoop',
  'newHandler',
  'newReturn',
  'newThrow',
  'newWrite',
  'newCall',
  'lostBranch',
  'lostLoop',
  'lostHandler',
  'lostReturn',
  'lostThrow',
  'lostWrite',
  'lostCall',
  'condition',
  'result',
  'callee',
  'operator',
  'literal',
  'operand',
  'type',
  /** It is the same, but now lies under another statement. */
  'regrouped',
  /** It is the same, but a new way out comes before it. */
  'bypassed',
] as const;

export type StatementEdit = (typeof STATEMENT_EDITS)[number];

/** What is known of a production method or field whose behaviour changes. */
export interface MemberSignals {
  /** Index into `Change.elements`. */
  element: number;
  /** Pairs of a line of the new version (0 for a lost statement) and a place in `STATEMENT_EDITS`. */
  edits: number[];
}

/** What the commit model needs from the live model of a change, and cannot work out from its lines. */
export interface Signals {
  members: MemberSignals[];
  /** The second and later places of each repeated edit: an index into `Change.files`, and its lines. */
  repeated: [file: number, added: number[], deleted: number[]][];
}
