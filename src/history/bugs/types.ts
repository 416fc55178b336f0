import type { Place } from '../../changes/types.ts';
import type { Severity } from '../../trackers/types.ts';

/** What says that a commit fixes a bug, from the most trusted source to the least. */
export type FixSource = 'tracker' | 'changelog' | 'message';

/** The report behind a fix. Times are seconds since 1970; null is unknown. */
export interface BugReport {
  /** `POOL-412` or `#412`. */
  key: string;
  url: string | null;
  severity: Severity | null;
  reportedAt: number | null;
  affectedVersions: string[];
}

/** Identities that survive renames and moves. A defect in a field belongs to its class alone. */
export interface Identities {
  files: number[];
  classes: number[];
  methods: number[];
}

/** A commit that may have caused a bug, with the elements of the fix that lead to it. */
export interface Cause extends Identities {
  commit: string;
  /** Estimated probability that this commit caused the bug. */
  confidence: number;
  /** The lines that lead to it, with the paths and numbers that they had in that commit. */
  lines: Place[];
}

/** Where a fix leads, best first. Either list can be empty. */
export interface Origin {
  /** The commits that we assert: the positive labels. */
  inducing: Cause[];
  /** The other suspects, too doubtful to label. A `Fix` keeps only the best two. */
  candidates: Cause[];
}

/** A commit that fixed a bug, with the production elements whose behaviour it changed. It is also a dated label. */
export interface Fix extends Identities, Origin {
  commit: string;
  /** When it was committed. */
  time: number;
  /** When it could first be known as a fix: the latest of its commit, its report and its changelog entry. */
  knownAt: number;
  source: FixSource;
  /** The probability that it is a bug fix at all: from 0.5, up to 1 for the word of a tracker or changelog. */
  certainty: number;
  bug: BugReport | null;
  /** The same fix elsewhere among the commits asked about: cherry-picks, and commits for the same bug. */
  related: string[];
}

/** The bugs of one repository. Keep one for as long as its history is open: it remembers what it has traced. */
export interface Bugs {
  /**
   * The fixes known at a commit, parents first: among it and its ancestors, by their changelogs and the
   * reports filed before it was committed. Nothing later, and no other branch, has any effect. With `among`, only
   * those commits are judged, and `related` names no others.
   */
  fixesAt(commit: string, among?: ReadonlySet<string>): Promise<Fix[]>;
  /** The fixes known at a time, on every branch that leads to one of the tips. The first tip gives the changelog. */
  fixesBy(tips: readonly string[], time: number): Promise<Fix[]>;
  /** Traces any commit, whether or not it looks like a fix. */
  originOf(fix: string): Promise<Origin & { bug: BugReport | null }>;
}
