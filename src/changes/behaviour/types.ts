import type { Element } from '../../java/source-file.ts';
import type { NodeKind, NodeOf } from '../../java/tree.ts';
import type { Flow } from './flow.ts';

/** A node of a method, or of a helper that the method reaches through the call `via`. */
export interface Step<Kind extends NodeKind = NodeKind> {
  element: Element;
  node: NodeOf<Kind>;
  via: Step<'call'> | null;
}

/** A test that has come out one way wherever some code runs. A `catch` stands for its exception being thrown. */
export interface Condition {
  test: Step;
  holds: boolean;
}

export interface Flows {
  before: Flow;
  after: Flow;
}

/** `at` is where the difference lies in the new version, and `was` in the old one. */
export type Difference = { at: Step } & (
  | { kind: 'throws'; exception: string; when: Condition | null; was: Step | null; parameter: number | null }
  | { kind: 'throws-another'; exception: string; old: string; when: Condition | null }
  | { kind: 'no-longer-throws'; exception: string; when: Condition | null; was: Step; returns: Step | null }
  | { kind: 'no-longer-catches'; exception: string }
  | { kind: 'returns-null'; when: Condition | null }
  | { kind: 'no-longer-null'; when: Condition | null }
  | { kind: 'unmodifiable' }
  | { kind: 'null-check'; parameter: number | null }
  | { kind: 'unguarded'; guard: Condition }
  | { kind: 'skipped'; call: Step; when: Condition | null }
  | { kind: 'shortcut'; when: Condition; work: Step | null }
  | { kind: 'narrowed'; guard: Condition }
  | { kind: 'dereferences'; parameter: number; wasAccepted: boolean }
  | { kind: 'unused-parameter'; name: string }
  | { kind: 'dropped-read'; field: string }
  | { kind: 'added-test' }
  | { kind: 'swapped'; was: Step }
  | { kind: 'swallows'; exception: string }
  | { kind: 'unlocked' }
  | { kind: 'unclosed' }
  | { kind: 'left-loop' }
  | { kind: 'dropped-call'; was: Step<'call'> }
  | { kind: 'dropped-test'; was: Step }
  | { kind: 'dropped-write'; was: Step; field: string }
  | { kind: 'order'; other: Step<'call'>; shared: string }
  | { kind: 'value'; was: Step; old: Step; value: Step }
  | { kind: 'boundary'; was: Step }
  | { kind: 'initial-value'; was: Step | null }
);
