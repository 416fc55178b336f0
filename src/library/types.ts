import type { Config } from '../config/schema.ts';
import type { ReleaseBacktest } from '../release/types.ts';
import type { Assessment, Evaluation } from '../risk/types.ts';
import type { BugRecord } from '../trackers/types.ts';
import type { SelectionOptions } from './selection.ts';

export interface Settings {
  /** Default: the repository's `.github/foreshock.yml`. */
  config?: Config;
  /** Bug records, or the path of a tracker's export. Default: those of the tracker that the configuration names. */
  bugs?: readonly BugRecord[] | string;
  /** Says that `bugs` lacks some of the tracker's issues, or is out of date, so that no report rules out a blocker. */
  bugsIncomplete?: boolean;
}

/** Work that cannot be counted is one step: 0 of 1, and then 1 of 1. */
export interface Progress {
  task: string;
  done: number;
  total: number;
}

export interface ProjectOptions extends Settings {
  /** A work tree, a folder inside one, or a bare repository. Default: the current folder. */
  repo?: string;
  /** Where indexes are kept. Default: `$FORESHOCK_CACHE`, or the user's cache folder. */
  cache?: string;
  /** Threads that analyse commits while indexing. Default: by the number of cores. */
  workers?: number;
  onProgress?: (progress: Progress) => void;
  /** Told whatever makes an answer weaker, such as a shallow clone or a tracker that is down. */
  onNotice?: (notice: string) => void;
}

export interface ChangesOptions extends SelectionOptions {
  /** Add each file's diff, with its text, as `files[].rows`. With `'java'`, other files are not read. */
  diff?: boolean | 'java';
}

export interface TestsOptions extends SelectionOptions {
  /** List only so many, and make the commands for those. */
  top?: number;
}

export interface ScoreOptions {
  /** False scores with the shipped model and no index: at once, but with no knowledge of earlier fixes. */
  history?: boolean;
  /** Before a long index, gets what needs no history of the newest change. Its score is provisional, and it names no tests. */
  onFirstAnswer?: (risk: Risk) => void;
  /** Ids of warnings to leave out. */
  dismissed?: readonly string[];
  /** False leaves out the tests that reach the change, which take the longest to find. */
  tests?: boolean;
  /** Paths of JaCoCo's XML reports, made from the code as one change leaves it. */
  coverage?: string | readonly string[];
}

export type RiskOptions = SelectionOptions & ScoreOptions;

export interface Risk extends Assessment {
  /** Null unless it is one commit. */
  subject: string | null;
}

export interface WhyOptions {
  /** False leaves out the ranking, which takes far longer than the history. */
  rank?: boolean;
}

export interface ReleaseOptions {
  /** The release to compare with. Default: found from the tags. */
  previous?: string;
  /** False is quicker, and leaves `direct` and `combined` as NaN. Only JSON and CSV show them. */
  referenceScores?: boolean;
}

export interface ReadinessOptions extends ReleaseOptions {
  /** The share of the lines that the test plan may cover. Default: the configuration's `testBudget`. */
  budget?: number;
  /** The most methods in the test plan. Default: 20. */
  top?: number;
  /** Paths of JaCoCo's XML reports, made from the release's own commit. */
  coverage?: string | readonly string[];
}

export interface Replay extends Evaluation {
  releases: ReleaseBacktest[];
}

export interface Indexed {
  /** The commits asked for and their ancestors, merges included. */
  commits: number;
  /** How many of them this call added. */
  added: number;
}
