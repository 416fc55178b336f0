const SEVERITIES = ['trivial', 'minor', 'major', 'critical', 'blocker'] as const;
export type Severity = (typeof SEVERITIES)[number];

/** One issue or pull request of a tracker, bug or not. Times are seconds since 1970; null is unknown. */
export interface BugRecord {
  /** `POOL-412` in Jira, `#412` on GitHub. */
  key: string;
  /** Untrusted text; empty when an export has none. */
  title: string;
  url: string | null;
  /** Null when nobody classified it: a GitHub issue with neither a type nor a telling label. */
  bug: boolean | null;
  /** `rejected` covers invalid, duplicate, not planned and, for a pull request, closed unmerged. */
  state: 'open' | 'fixed' | 'rejected';
  severity: Severity | null;
  reported: number | null;
  resolved: number | null;
  affectedVersions: string[];
  fixVersions: string[];
  /** For a pull request, the keys of the issues that its description closes or its title names. */
  closes: string[];
}

/** All that is known from a tracker. Plain data, to be stored as JSON and handed back to the next sync. */
export interface TrackerSnapshot {
  /** Names the tracker and the settings that shaped the records. When it differs, the next sync starts afresh. */
  source: string;
  /** When everything was last read, in milliseconds since 1970. */
  begun: number;
  /** Every change before this time is in the records. Null until a pass has ended, and for a tracker without times. */
  cursor: number | null;
  records: BugRecord[];
  /** The pass that the last sync did not finish. */
  pass?: Pass;
  /** The weekly reading of everything, while it is unfinished. */
  replacement?: TrackerSnapshot;
}

/** One walk through the tracker's list of what changed since the cursor. */
export interface Pass {
  /** In milliseconds since 1970. */
  begun: number;
  bookmark: string | null;
  /** The newest update seen, by the tracker's own clock. */
  newest: number | null;
}

/** A record as a tracker lists it, with the time of its last change. */
export interface Update {
  record: BugRecord;
  updated: number | null;
}
