import type { SourceCoverage } from '../builds/coverage/jacoco.ts';
import type { LineRange } from '../changes/line-ranges.ts';
import type { Repeat } from '../changes/repeats/types.ts';
import type { Place } from '../changes/types.ts';
import type { RuleId } from '../checks/catalogue.ts';
import type { CheckResults, Warning } from '../checks/results.ts';
import type { Location, TestSearch } from '../checks/types.ts';
import type { Estimate } from '../learning/bootstrap.ts';

export type { Estimate, LineRange, Warning };

/** A change with no production Java to review is `not scored`, unless it is proven to change no behaviour. */
export type Level = 'not scored' | 'low' | 'medium' | 'high';

/** What a level has meant for changes of the scored kind: single commits, or net changes. */
export interface LevelMeaning {
  /** `shipped` when this repository has too little history to say: the rates are then those of other projects. */
  source: 'repository' | 'shipped';
  /** Share of the earlier changes at this level that later needed a fix. */
  rate: number;
  /** How many changes `rate` rests on. */
  changes: number;
  /** The same share over scored changes of every level. */
  average: number;
}

/** The probabilities above which the levels start. */
export interface Thresholds {
  medium: number;
  high: number;
}

/** Added plus deleted Java lines. `changed` is the sum of `review`, `moved`, `refactored`, `cosmetic` and `other`. */
export interface LineCounts {
  changed: number;
  /** Production lines that can change behaviour. */
  review: number;
  /** Those of `review` that are left once repeats of one edit are folded. */
  distinct: number;
  /** Discounted production lines: moves; refactorings with their propagation; comments and layout. */
  moved: number;
  refactored: number;
  cosmetic: number;
  /** Lines of tests, and of generated or ignored code. */
  other: number;
}

/** In both sentences, text from the repository stands between backticks, and holds none itself. */
export interface Advice {
  /** What was found, with its real values. */
  message: string;
  nextStep: string;
}

/** Something that raised the probability. */
export interface Reason extends Advice {
  /** Stable and kebab-case, such as `fix-history`. */
  kind: string;
  /** An added line that it concerns, if any. */
  place: Place | null;
}

export interface RankedLine extends Place {
  /** This line's part of the risk. A change's scores add up to its probability. */
  score: number;
}

export interface EarlierFix {
  commit: string;
  subject: string;
  /** Seconds since the epoch. */
  time: number;
  /** Such as `POOL-412` or `#17`. */
  bug: string | null;
  url: string | null;
  /** The touched methods that it fixed, such as `Pool.release`. */
  methods: string[];
}

/** Always on an added line. */
export interface Annotation extends Place, Advice {
  /** The warning's id. */
  id: string;
  kind: RuleId;
  title: string;
  /** The other places that a warning concerns. */
  related?: Location[];
  /** Code scanning's fingerprint of the line. */
  lineHash?: string;
}

/**
 * Why a changed file needs a look, or none. `moved` is to another module or source set, and `unproven` is Java with no
 * line to review that may still change behaviour. Only the last three are proven to keep it.
 */
export type GuideReason =
  | 'edited'
  | 'not-analysed'
  | 'moved'
  | 'unproven'
  | 'submodule'
  | 'link'
  | 'test'
  | 'generated'
  | 'other'
  | 'refactoring'
  | 'cosmetic'
  | 'documentation';

export interface GuideEntry {
  /** The new path, or the old one of a deleted file. */
  path: string;
  /** Null for a new file. */
  oldPath: string | null;
  deleted: boolean;
  reason: GuideReason;
  /** Its added and deleted production lines that need review. */
  lines: number;
  /** Where those are in the new file. */
  ranges: LineRange[];
}

/** The Java that a change itself marks as generated, and the change's score with that Java counted. */
export interface NewlyGenerated extends Pick<CommitRisk, 'probability' | 'level'> {
  paths: string[];
}

export interface CommitRisk {
  commit: string;
  subject: string;
  probability: number;
  level: Level;
  pure: boolean;
}

/** The risk of one commit, or of a net change. Plain data. */
export interface Assessment extends CheckResults {
  /** The scored commit, or the head of a net change. Null for staged or uncommitted work. */
  commit: string | null;
  /** What it was compared with: the first parent, or the merge base. Null for a root commit. */
  base: string | null;
  kind: 'commit' | 'net';
  /** Calibrated chance that a later fix is traced to this change. 0 when it is pure or not scored. */
  probability: number;
  level: Level;
  pure: boolean;
  /** Null when the change is pure or not scored. */
  meaning: LevelMeaning | null;
  /** Null when `meaning` is. */
  thresholds: Thresholds | null;
  counts: LineCounts;
  /** Pure refactorings of production code by RefactoringMiner's name, most frequent first. */
  refactorings: { type: string; count: number }[];
  /** One to three, strongest first. None when the level is low. */
  reasons: Reason[];
  /** Every added production line that needs review, riskiest first. */
  lines: RankedLine[];
  /** Newest first: at most three, from the last five years. */
  earlierFixes: EarlierFix[];
  annotations: Annotation[];
  /** For a net change, each of its non-merge commits, oldest first. */
  commits: CommitRisk[];
  /** Changed files of production code in other languages, submodules and links, which the score does not cover. */
  unscoredFiles: number;
  /** Every changed file, the riskiest first. */
  guide: GuideEntry[];
  /** Edits that are made more than once, the most frequent first. */
  repeats: Repeat[];
  /** Paths of changed production Java that could not be analysed, which no gate passes. */
  unjudged: string[];
  /** A gate goes by this score too. */
  newlyGenerated: NewlyGenerated | null;
}

export interface AssessOptions {
  /** Defaults to 5. */
  maxAnnotations?: number;
  /** Ids of warnings to leave out. */
  dismissed?: readonly string[];
  testSearch?: TestSearch;
  /** The setting of that name. */
  releaseTags?: string;
  /** Reports that were made from the change's new tree. */
  coverage?: readonly SourceCoverage[];
}

export interface Accuracy {
  /** These three flag the commits that Foreshock calls high, or as many of the baseline's largest. */
  precision: Estimate;
  recall: Estimate;
  f1: Estimate;
  auc: Estimate;
  prAuc: Estimate;
  recallAt20Effort: Estimate;
  effortAt20Recall: Estimate;
  popt: Estimate;
}

/** Counts of a commit's Java that need no analysis of what it does. */
export type SimpleRule = 'linesAdded' | 'productionLinesAdded' | 'productionLinesChanged' | 'productionFiles';

/** Foreshock beside the simple rule with the highest AUC in this repository. */
export interface Comparison {
  /** By the 95% intervals. `chance` is a ranking that cannot be told from a random one. */
  verdict: 'better' | 'alike' | 'worse' | 'chance';
  rule: SimpleRule;
  ruleAuc: Estimate;
  /** Foreshock's AUC less the rule's. */
  lead: Estimate;
}

/** What a `failAbove` would have done to the judged commits. */
export interface SuggestedGate {
  failAbove: number;
  blocked: number;
  /** The blocked commits that a fix was traced to. */
  caught: number;
  /** The same, had the best simple rule blocked as many. */
  caughtByRule: number;
}

/** A replay of a repository's history, in which each commit is scored with what was known when it was made. */
export interface Evaluation {
  commit: string;
  /** Scored commits old enough to judge, and those among them that a fix was traced to. */
  commits: number;
  buggy: number;
  /** Commits left out as too recent to be known clean. */
  tooRecent: number;
  /** Null when there are too few buggy or clean commits to measure. */
  figures: {
    foreshock: Accuracy;
    linesAdded: Accuracy;
    comparison: Comparison;
    /** Null when the estimates are too alike for any limit to block only a few. */
    gate: SuggestedGate | null;
    /** Expected calibration error, over ten groups of equal size. */
    calibrationError: Estimate;
    levels: { level: Level; commits: number; predicted: number; observed: number }[];
  } | null;
}
