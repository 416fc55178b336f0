import type { Gap } from '../changes/types.ts';
import type { RuleId } from './catalogue.ts';
import type { FactFinding, Location } from './types.ts';

interface Result {
  kind: RuleId;
  /** What was found. Text from the repository stands between backticks, and holds none itself. */
  message: string;
  path: string;
  line: number | null;
  /** The other places that it concerns, in unchanged code too. */
  related: Location[];
}

/** Something to act on, whatever the probability. */
export interface Warning extends Result {
  /** Made of names, never of line numbers or of the change's own hashes, so it survives later pushes and rebases. */
  id: string;
  /** An added line of `path`, or null when the change has none to point at. */
  line: number | null;
  nextStep: string;
}

/** How an element behaves differently. */
export interface Effect extends Result {
  element: string;
}

export interface Fact extends Result {
  topic: FactFinding['type'];
  /** It only sums up the diff, or says the obvious. */
  routine: boolean;
}

/** A check that threw. What it would have found is unknown. */
export interface FailedCheck {
  kind: RuleId;
  title: string;
  /** For a bug report. */
  error: string;
}

/** What the checks found, most important first. Plain data. */
export interface CheckResults {
  /** Without the dismissed ones. */
  warnings: Warning[];
  effects: Effect[];
  facts: Fact[];
  failedChecks: FailedCheck[];
  /** Files that were not fully analysed, or that a check needed and could not read. */
  gaps: Gap[];
}
