// Plain data: these are the JSON of `foreshock release`. Times are git's seconds. In a sentence, text from the
// repository stands between backticks.

import type { FindingKind } from '../config/finding-kinds.ts';
import type { Stage } from '../git/tag-names.ts';

export interface Ranked {
  path: string;
  name: string;
  /** Lines of code. */
  size: number;
  /** The chance that it holds a bug which is fixed within a year. */
  probability: number;
  /** Its behaviour changed since the previous release. */
  changed: boolean;
  /** False for examples, benchmarks and modules that are not published. Reports leave those out. */
  ships: boolean;
  /** Its module, where several ship. */
  module: string | null;
  /** Sentences, strongest first. Only the entries that a report can show have them. */
  reasons: string[];
}

export interface RankedElement extends Ranked {
  startLine: number;
  endLine: number;
  /** The reference model's score, from the element's own history. NaN with `referenceScores: false`, like `combined`. */
  direct: number;
  /** The highest risk, and the sum of the risks, of this release's commits that changed its behaviour. */
  maxC: number;
  sumC: number;
  /** The median of the three. It can exceed 1. */
  combined: number;
}

export interface RankedMethod extends RankedElement {
  /** The chance that this release broke it, by which the test plan is ranked. 0 unless it changed. */
  regression: number;
}

export interface RankedFile extends Ranked {
  breakage: number;
  surprise: number;
}

export interface FactorEffect {
  factor: string;
  devianceExplained: number;
  /** The relative change in probability when this factor doubles and the others stay at their medians. */
  doubling: number;
}

/** How the breakage or the surprise scores came about. */
export interface Impact {
  /** Files from this score up are flagged. */
  threshold: number;
  /** What was used in place of missing data. */
  caveat: string | null;
  devianceExplained: number;
  factors: FactorEffect[];
  /** The highest flagged files. */
  leaders: { path: string; score: number; reason: string }[];
}

/** How much a release changed, in terms that compare across releases. */
export interface ReleaseTotals {
  tag: string;
  time: number;
  commits: number;
  /** Added and deleted lines that need review. */
  lines: number;
  /** The sum of its commits' risks: how many of them are expected to need a fix. */
  risk: number;
  /** The part of `risk` that was committed in the last two weeks. */
  lateRisk: number;
}

/** A fact that stands in the way of a release. */
export interface Finding {
  kind: FindingKind;
  /** Such as `api:Pool.drain()`. It stays the same from one candidate to the next. */
  id: string;
  /** A phrase that names it. */
  message: string;
  /** The reason for which the configuration accepts it. */
  accepted: string | null;
}

/** A kind of finding that could not be ruled out. */
export interface Unchecked {
  kind: FindingKind;
  /** A clause. */
  reason: string;
}

export type VersionStep = 'major' | 'minor' | 'patch';

export interface VersionAdvice {
  /** The step that its tag takes from the previous release. Null without a tag. */
  step: VersionStep | null;
  /** The least step that the changes call for, and the number that the project would give it. */
  needed: VersionStep;
  suggested: string;
}

export interface Verdict {
  /** How its size compares with earlier releases. Findings do not move it. */
  level: 'usual' | 'elevated' | 'high' | 'unknown';
  findings: Finding[];
  unchecked: Unchecked[];
  /** The evidence, as sentences: first the findings that are not accepted. */
  reasons: string[];
  /** The rule that gave the level. */
  rule: string;
}

export interface RiskyCommit {
  commit: string;
  subject: string;
  probability: number;
}

export interface ApiBreak {
  change: 'removed' | 'renamed' | 'moved' | 'narrowed' | 'signature';
  /** What happened, as a clause that follows the name. */
  reason: string;
  /** Its name and path in the previous release. */
  name: string;
  path: string;
  /** Its name now, where that differs. */
  now: string | null;
}

/** A dependency or the minimum JDK. Null stands for absent. */
export interface VersionChange {
  name: string;
  before: string | null;
  after: string | null;
}

export interface SinceCandidate extends Pick<Release, 'dependencies' | 'jdk'> {
  tag: string;
  commits: RiskyCommit[];
  methods: string[];
  /** The other changed files that ship or build it: Java that changed outside its methods, resources, build files. */
  files: string[];
}

export interface Release {
  /** The tag, or the revision as it was asked for. */
  tag: string;
  commit: string;
  stage: Stage | 'untagged';
  /** When its newest Java change was committed. No score uses anything later. */
  time: number;
  previous: { tag: string; commit: string } | null;
  /** What changed since the last candidate for the same version. */
  sinceCandidate: SinceCandidate | null;
  verdict: Verdict;
  /** Null unless it follows a tagged, final release. */
  version: VersionAdvice | null;
  /** All production code, highest probability first. */
  methods: RankedMethod[];
  classes: RankedElement[];
  files: RankedFile[];
  /** The earlier releases whose bugs the project's own models learned from. */
  trainedOn: string[];
  breakage: Impact;
  surprise: Impact;
  riskiestCommits: RiskyCommit[];
  /** Earlier releases, oldest first, then this one. */
  trend: ReleaseTotals[];
  api: ApiBreak[];
  dependencies: VersionChange[];
  jdk: VersionChange | null;
  changedFiles: number;
  /** Changed production files that no score covers: other languages, and Java that could not be read. */
  notAnalysed: string[];
  /** What the reader should know about missing data. */
  notes: string[];
}

/** Of a method's lines that have bytecode, how many the tests ran. */
export interface MethodCoverage {
  lines: number;
  ran: number;
}

export interface PlanItem {
  method: RankedMethod;
  /** The riskiest of this release's commits that changed it. */
  change: RiskyCommit & { pullRequest: string | null };
  /** The nearest test classes. */
  tests: string[];
  /** Whether any test ran it or, without a coverage report, reaches it by however long a way. Null is unknown. */
  reached: boolean | null;
  coverage: MethodCoverage | null;
  /** From CODEOWNERS. */
  owners: string[];
}

export interface TestPlan {
  /** Likeliest first. */
  items: PlanItem[];
  /** Runs the tests of the items, in a POSIX shell at the root. Null without such tests, or without a build. */
  command: string | null;
  /** Shares of all methods' lines and expected bugs. */
  codeShare: number;
  bugShare: number;
  /** Its share of the methods that this release is expected to have broken. */
  changedBugShare: number;
}

export interface Blocker {
  key: string;
  title: string | null;
  url: string | null;
}

/** A fix on another branch whose cause is in this release. */
export interface MissingBackport {
  fix: string;
  /** The key of its bug report. */
  bug: string | null;
  subject: string;
  branch: string;
  cause: string;
  time: number;
  severe: boolean;
  /** Its cause is new in this release. */
  regression: boolean;
  /** It was made after the commit that ships. */
  later: boolean;
}

/** How the previous release's ranking fared against the fixes made since. */
export interface Hindsight {
  tag: string;
  fixedMethods: number;
  /** How many of those lay in the fifth of the code that it ranked first. */
  found: number;
}

/** A release with today's advice, which never feeds its scores. */
export interface Readiness {
  release: Release;
  /** `hold` when a blocker is open or a severe fix is missing, unless that is accepted; otherwise the release's own verdict. */
  verdict: Omit<Verdict, 'level'> & { level: Verdict['level'] | 'hold' };
  plan: TestPlan;
  /** Null when none was found, but the tracker's records cannot rule one out. */
  blockers: Blocker[] | null;
  backports: MissingBackport[];
  hindsight: Hindsight | null;
}

export interface RankingAccuracy {
  auc: number;
  /** Shares of the defective entries found in the first 10, 20, 30, 40 and 50% of the lines. */
  pofB: number[];
}

export interface ReleaseBacktest {
  tag: string;
  level: 'methods' | 'classes' | 'files';
  entries: number;
  defective: number;
  /** By ranker: `foreshock`, `direct`, `combined`, `size`, `linesAdded`, `churn`, `recentChanges`, `bugspots`. */
  rankers: Record<string, RankingAccuracy>;
}
