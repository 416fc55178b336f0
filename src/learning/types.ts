export type Rows = readonly (readonly number[])[];

/** Training data: one finite number for each feature of each row, and a label of 0 or 1 (or a share between). */
export interface Examples {
  rows: Rows;
  labels: readonly number[];
  /** Each row counts once without them. */
  weights?: readonly number[];
}

/** A leaf's value, or a split that sends a row left when `row[column] < threshold`. Compact as JSON. */
export type Tree = number | [column: number, threshold: number, left: Tree, right: Tree];
