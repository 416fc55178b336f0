// The public library. What is not exported here may change in any release.

export type { SelectedTest, TestStep } from '../changes/affected-tests.ts';
export { CATEGORIES, type Category, needsReview } from '../changes/categories.ts';
export type { Occurrence, Repeat } from '../changes/repeats/types.ts';
export type { FileKind, Gap, HiddenEdit, Place, Refactoring } from '../changes/types.ts';
export type { Effect, Fact, FailedCheck } from '../checks/results.ts';
export type { Location } from '../checks/types.ts';
export { ConfigError, parseConfig } from '../config/parse.ts';
export type { Config } from '../config/schema.ts';
export { UserError } from '../errors.ts';
export type {
  Ranked,
  RankedElement,
  RankedFile,
  RankedMethod,
  Readiness,
  Release,
  ReleaseBacktest,
} from '../release/types.ts';
export { changesHtml } from '../report/changes/html.ts';
export type { CategorisedLine, ChangedFile, Changes, DiffRow, ReviewPatch } from '../report/changes/types.ts';
export { type Check, type CheckAnnotation, type CheckOptions, renderCheck } from '../report/check.ts';
export type { Suspect, TracedFix } from '../report/origin.ts';
export { releaseCsv } from '../report/release/csv.ts';
export { releaseHtml } from '../report/release/html.ts';
export { releaseMarkdown } from '../report/release/markdown.ts';
export { riskMarkdown } from '../report/risk/markdown.ts';
export { riskSarif } from '../report/risk/sarif.ts';
export type { TestCommand, Tests } from '../report/tests.ts';
export type { Why } from '../report/why.ts';
export type {
  Annotation,
  EarlierFix,
  GuideEntry,
  Level,
  LineCounts,
  RankedLine,
  Reason,
  Warning,
} from '../risk/types.ts';
export type { BugRecord } from '../trackers/types.ts';
export { openProject, type Project } from './project.ts';
export type * from './types.ts';
