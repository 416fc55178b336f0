import type { Annotation, Assessment, CommitRisk } from '../risk/types.ts';
import { count, number, quoted, shortHash } from '../words.ts';
import { cutBytes, cutMarkdown, markdownSentence, terminalText } from './escape.ts';
import { headline, levelName, levelRank, type Reported, uncoveredFiles } from './risk/findings.ts';
import { type Gate, isGated, notJudged, refusal } from './risk/gate.ts';
import {
  commitLink,
  commitTable,
  explanationMarkdown,
  type MarkdownOptions,
  noteQuotes,
  paragraphs,
  riskiestFirst,
  riskMarkdown,
  subject,
} from './risk/markdown.ts';

const MAX_MARKDOWN_BYTES = 60_000;
const MAX_TITLE_BYTES = 255;
const MAX_MESSAGE_BYTES = 4000;
const MAX_DETAILED_COMMITS = 3;

export interface CheckOptions extends MarkdownOptions, Gate {}

/** What there is to a push besides its scored commits. */
export interface PushExtent {
  /** How many older commits were left out. */
  skipped: number;
  /** The net change from the default branch, where a gate must pass that too. */
  branch: Reported | null;
}

type PushedCommit = Reported & Pick<CommitRisk, 'commit' | 'subject'>;

/** As GitHub's Checks API takes it. */
export interface CheckAnnotation {
  path: string;
  start_line: number;
  end_line: number;
  annotation_level: 'notice' | 'warning';
  title: string;
  message: string;
}

/** Within GitHub's size limits. */
export interface Check {
  title: string;
  summary: string;
  conclusion: 'success' | 'neutral' | 'failure';
  annotations: CheckAnnotation[];
  /** The warnings and annotations shown. Pass them back as `dismissed` to silence them. */
  warningIds: string[];
}

/** The check of a pull request, or of one commit. */
export function renderCheck(assessment: Reported, options: CheckOptions = {}): Check {
  const warnings = assessment.warnings.length;
  const uncovered = assessment.level === 'not scored' ? 0 : uncoveredFiles(assessment);
  const title = [
    headline(assessment).title,
    warnings > 0 && count(warnings, 'warning'),
    assessment.failedChecks.length > 0 && `${count(assessment.failedChecks.length, 'check')} could not finish`,
    uncovered > 0 && `${count(uncovered, 'file')} not covered`,
  ];
  const check: Check = {
    title: title.filter(Boolean).join('; '),
    summary: withinLimit([riskMarkdown(assessment, options).trimEnd()]),
    conclusion: conclusion([assessment]),
    annotations: assessment.annotations.map(checkAnnotation),
    warningIds: [...new Set([...assessment.warnings, ...assessment.annotations].map(({ id }) => id))],
  };
  const cause = refusal(assessment, options);
  return cause ? failed(check, cause) : check;
}

/** The same check as a failure. `cause` ends a sentence after "because". */
export function failed(check: Check, cause: string): Check {
  const summary = withinLimit([markdownSentence(`This check fails because ${cause}.`), check.summary.trimEnd()]);
  return { ...check, summary, conclusion: 'failure' };
}

/**
 * The check on the head of a push, from its commits, oldest first. Only the newest is annotated, since the line
 * numbers of the others may no longer hold.
 */
export function renderPushCheck(
  commits: PushedCommit[],
  options: CheckOptions = {},
  { skipped, branch }: PushExtent = { skipped: 0, branch: null },
): Check {
  const check = renderCommits(commits, skipped, options);
  if (check.conclusion === 'failure') return check;
  if (branch && refusal(branch, options)) {
    const whole = 'This is about all that the branch adds to the default branch, in this push or before.';
    return renderCheck(branch, { ...options, notes: [whole, ...(options.notes ?? [])] });
  }
  return skipped > 0 && isGated(options) ? failed(check, notJudged('the push is too long')) : check;
}

function renderCommits(commits: PushedCommit[], skipped: number, options: CheckOptions): Check {
  const newest = commits.at(-1);
  if (!newest) {
    const title = 'Not scored: no new commits apart from merges';
    const summary = withinLimit([`${title}.`, ...noteQuotes(options.notes)]);
    return { title, summary, conclusion: 'neutral', annotations: [], warningIds: [] };
  }
  if (commits.length === 1) return renderCheck(newest, options);

  const ranked = commits.toSorted(riskiestFirst);
  const { level } = ranked[0]!;
  const url = options.repositoryUrl;
  const details = ranked
    .filter(needsAttention)
    .slice(0, MAX_DETAILED_COMMITS)
    .flatMap((each) => [
      `### ${commitLink(each.commit, url)} ${subject(each.subject)}`,
      riskMarkdown(each, { repositoryUrl: url }).trimEnd(),
    ]);
  const alike = commits.filter((each) => each.level === level).length;
  const total = commits.length + skipped;
  const share = `${alike === total ? 'all' : `${number(alike)} of`} ${count(total, 'commit')}`;
  const cut =
    skipped > 0 ? [`Only the newest ${number(commits.length)} of ${count(total, 'commit')} were scored.`] : [];
  const check: Check = {
    ...renderCheck(newest, options),
    title: `${levelName(level)}: ${share}${skipped > 0 ? `; ${number(skipped)} not covered` : ''}`,
    summary: withinLimit([commitTable(commits, url), ...details, ...noteQuotes([...cut, ...(options.notes ?? [])])]),
    conclusion: skipped > 0 ? 'neutral' : conclusion(commits),
  };
  const refused = ranked.find((each) => refusal(each, options));
  return refused ? failed(check, `in ${quoted(shortHash(refused.commit))} ${refusal(refused, options)}`) : check;
}

/** The answer to `/foreshock explain`. */
export function renderExplanation(assessment: Assessment, options: MarkdownOptions = {}): string {
  return withinLimit([explanationMarkdown(assessment, options).trimEnd()]);
}

function withinLimit(parts: string[]): string {
  return cutMarkdown(paragraphs(parts), MAX_MARKDOWN_BYTES);
}

function needsAttention({ level, warnings, failedChecks }: Assessment): boolean {
  return levelRank(level) > levelRank('low') || warnings.length + failedChecks.length > 0;
}

function conclusion(assessments: Reported[]): Check['conclusion'] {
  const scored = assessments.some(({ level }) => level !== 'not scored');
  const complete = assessments.every((each) => uncoveredFiles(each) === 0);
  return scored && complete && !assessments.some(needsAttention) ? 'success' : 'neutral';
}

// GitHub shows an annotation as plain text.
function checkAnnotation({ path, line, kind, title, message, nextStep }: Annotation): CheckAnnotation {
  return {
    path,
    start_line: line,
    end_line: line,
    annotation_level: kind === 'risky-lines' ? 'notice' : 'warning',
    title: cutBytes(terminalText(title), MAX_TITLE_BYTES),
    message: [message, nextStep].map((part) => cutBytes(terminalText(part), MAX_MESSAGE_BYTES)).join('\n'),
  };
}
