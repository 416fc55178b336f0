// What passes between a worker and its analysts, which are separate processes.
import type { ConfigFile } from '../../config/file.ts';
import type { Check } from '../../report/check.ts';
import type { Environment } from '../../trackers/tracker.ts';
import type { Folder } from '../disk/folders.ts';
import type { Repository } from '../tasks.ts';

export type Work =
  /** With a `baseBranch`, `base` is only where that branch once stood. */
  | { kind: 'change'; base: string; baseBranch: string | null; head: string; dismissed: string[]; draft: boolean }
  | { kind: 'push'; branch: string; before: string | null; head: string; again: boolean; isProtected: boolean }
  | { kind: 'release'; tag: string }
  | { kind: 'readiness'; revision: string | null }
  /** A revision, `A..B` or `PATH:LINE`; a line is looked up at `at`. */
  | { kind: 'explain'; target: string; at: string }
  | { kind: 'explain-pull'; base: string; baseBranch: string; head: string }
  | { kind: 'refresh' }
  | { kind: 'rehearse' };

export interface Order {
  work: Work;
  folder: Folder;
  repository: Repository;
  sharedConfig: ConfigFile | null;
  /** What its tracker may be reached with. */
  environment: Environment;
}

export interface Report {
  /** A comment's Markdown is its summary. Null when there is nothing to say, or nothing yet. */
  check: Check | null;
  /** `before` means that there is no answer until the index and the tracker's records have been brought up to date. */
  refresh: 'before' | 'after' | null;
}

export interface Request {
  order: Order;
  /** Names the clone on disk, so that a project is not kept open across a new one. */
  clone: string;
  /** The other clones whose projects should stay open. */
  keep: string[];
}

export type Response =
  | { report: Report }
  | { refusal: { code: string; message: string; advice: string } }
  | { failure: { message: string; stack: string | undefined } };

/** The code of the refusal to analyse without the default branch, which holds the configuration. */
export const NO_DEFAULT_BRANCH = 'no-default-branch';

/** The status with which an analyst leaves when it has outgrown its memory. */
export const OUT_OF_MEMORY = 86;
