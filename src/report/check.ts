import type { Annotation, Assessment, CommitRisk } from '../risk/types.ts';
import { count, percent } from '../words.ts';
import { cutBytes, cutMarkdown, terminalText } from './escape.ts';
import { headline, levelName, levelRank, uncoveredFiles } from './risk/findings.ts';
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

export interface CheckOptions extends MarkdownOptions {
  /** The check fails above this probability. Without it, the check only advises. */
  failAbove?: number | undefined;
}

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
export function renderCheck(assessment: Assessment, options: CheckOptions = {}): Check {
  const warnings = assessment.warnings.length;
  const uncovered = assessment.level === 'not scored' ? 0 : uncoveredFiles(assessment);
  const title = [
    headline(assessment).title,
    warnings > 0 && count(warnings, 'warning'),
    assessment.failedChecks.length > 0 && `${count(assessment.failedChecks.length, 'check')} could not finish`,
    uncovered > 0 && `${count(uncovered, 'file')} not covered`,
  ];
  return {
    title: title.filter(Boolean).join('; '),
    summary: withinLimit([failure(assessment, options), riskMarkdown(assessment, options).trimEnd()]),
    conclusion: conclusion([assessment], options),
    annotations: assessment.annotations.map(checkAnnotation),
    warningIds: [...new Set([...assessment.warnings, ...assessment.annotations].map(({ id }) => id))],
  };
}

/**
 * The check on the head of a push, from its commits, oldest first. Only the newest is annotated, since the line
 * numbers of the others may no longer hold.
 */
export function renderPushCheck(
  commits: (Assessment & Pick<CommitRisk, 'commit' | 'subject'>)[],
  options: CheckOptions = {},
): Check {
  const newest = commits.at(-1);
  if (!newest) {
    const title = 'Not scored: no new commits apart from merges';
    return { title, summary: `${title}.`, conclusion: 'neutral', annotations: [], warningIds: [] };
  }
  if (commits.length === 1) return renderCheck(newest, options);

  const ranked = commits.toSorted(riskiestFirst);
  const worst = ranked[0]!;
  const url = options.repositoryUrl;
  const details = ranked
    .filter(needsAttention)
    .slice(0, MAX_DETAILED_COMMITS)
    .flatMap((each) => [
      `### ${commitLink(each.commit, url)} ${subject(each.subject)}`,
      riskMarkdown(each, { repositoryUrl: url }).trimEnd(),
    ]);
  const alike = commits.filter(({ level }) => level === worst.level).length;
  return {
    ...renderCheck(newest, options),
    title: `${levelName(worst.level)}: ${alike === commits.length ? 'all' : `${alike} of`} ${count(commits.length, 'commit')}`,
    summary: withinLimit([
      failure(worst, options),
      commitTable(commits, url),
      ...details,
      ...noteQuotes(options.notes),
    ]),
    conclusion: conclusion(commits, options),
  };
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

function failure({ probability }: Assessment, { failAbove }: CheckOptions): string {
  if (failAbove === undefined || probability <= failAbove) return '';
  return `This check fails because the estimated chance of a bug, ${percent(probability)}, is above this repository's \`failAbove\` of ${percent(failAbove)}.`;
}

function conclusion(assessments: Assessment[], options: CheckOptions): Check['conclusion'] {
  if (assessments.some((each) => failure(each, options))) return 'failure';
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
