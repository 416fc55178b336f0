import type { Annotation, Assessment, CommitRisk } from '../risk/types.ts';
import { count, list, number, quoted, shortHash } from '../words.ts';
import { cutBytes, cutMarkdown, markdownSentence, terminalText } from './escape.ts';
import { commitTable, commitTitle, riskiestFirst } from './risk/commits.ts';
import {
  factsOn,
  isPartlyScored,
  levelName,
  levelRank,
  observedRate,
  subjectsBeyondJava,
  unreadFiles,
  verdict,
} from './risk/findings.ts';
import { type Gate, isGated, notJudged, refusal } from './risk/gate.ts';
import { pointedAt } from './risk/guide.ts';
import {
  explanationMarkdown,
  type MarkdownOptions,
  noteQuotes,
  paragraphs,
  riskMarkdown,
  sharedMarkdown,
} from './risk/markdown.ts';

const MAX_TITLE_BYTES = 255;
/** A list of checks shows about this much of a title. */
const MAX_LEAD_BYTES = 120;
const MAX_MESSAGE_BYTES = 4000;
const MAX_DETAILED_COMMITS = 3;

export interface CheckOptions extends MarkdownOptions, Gate {}

/** What there is to a push besides its scored commits. */
export interface PushExtent {
  /** How many older commits were left out. */
  skipped: number;
  /** The net change from the default branch, where a gate must pass that too. */
  branch: Assessment | null;
}

type PushedCommit = Assessment & Pick<CommitRisk, 'commit' | 'subject'>;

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
  /** The ids of the warnings. Pass them back as `dismissed` to silence them. */
  warningIds: string[];
}

/** The check of a pull request, or of one commit. */
export function renderCheck(assessment: Assessment, options: CheckOptions = {}): Check {
  const check: Check = {
    title: titleOf(assessment),
    summary: withinLimit([riskMarkdown(assessment, options).trimEnd()]),
    conclusion: conclusion([assessment]),
    annotations: assessment.annotations.map(checkAnnotation),
    warningIds: [...new Set(assessment.warnings.map(({ id }) => id))],
  };
  const cause = refusal(assessment, options);
  return cause ? failed(check, cause) : check;
}

function titleOf(assessment: Assessment): string {
  const { warnings, failedChecks } = assessment;
  const observed = observedRate(assessment);
  const subjects = observed ? subjectsBeyondJava(assessment) : [];
  const unread = observed ? unreadFiles(assessment) : 0;
  const parts = [
    observed ? `${verdict(assessment)}: ${observed.rate}` : lead(assessment),
    warnings.length > 0 && count(warnings.length, 'warning'),
    failedChecks.length > 0 && `${count(failedChecks.length, 'check')} could not finish`,
    unread > 0 && `${count(unread, 'file')} not covered`,
    subjects.length > 0 && `also changes ${list(subjects)}`,
  ];
  return cutBytes(terminalText(parts.filter(Boolean).join('; ')), MAX_TITLE_BYTES);
}

/** A change with no score leads with its first fact. */
function lead(assessment: Assessment): string {
  const [first, ...others] = unreadFiles(assessment) > 0 ? [] : factsOn(assessment, 'beyond-java');
  const text = cutBytes(first?.message.replace(/\.$/, '') ?? verdict(assessment), MAX_LEAD_BYTES);
  return others.length > 0 ? `${text}; ${count(others.length, 'more fact')}` : text;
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
  const url = options.repositoryUrl;
  const detailed = detailedCommits(commits);
  const details = detailed.flatMap((each) => [
    `### ${commitTitle(each, url)}`,
    sharedMarkdown(each, { repositoryUrl: url }, detailed.length).trimEnd(),
  ]);
  const { level } = ranked[0]!;
  const alike = commits.filter((each) => each.level === level).length;
  const subjects = [...new Set(commits.flatMap(subjectsBeyondJava))];
  const total = commits.length + skipped;
  const share = `${alike === total ? 'all' : `${number(alike)} of`} ${count(total, 'commit')}`;
  const cut =
    skipped > 0 ? [`Only the newest ${number(commits.length)} of ${count(total, 'commit')} were scored.`] : [];
  const title = [
    level === 'not scored' && subjects.length > 0
      ? `${count(total, 'commit')} change ${list(subjects)}`
      : `${levelName(level)}${commits.some(isPartlyScored) ? ' in the Java' : ''}: ${share}`,
    skipped > 0 && `${number(skipped)} not covered`,
    level !== 'not scored' && subjects.length > 0 && `also changes ${list(subjects)}`,
  ];
  const check: Check = {
    ...renderCheck(newest, options),
    title: title.filter(Boolean).join('; '),
    summary: withinLimit([...noteQuotes([...cut, ...(options.notes ?? [])]), commitTable(commits, url), ...details]),
    conclusion: skipped > 0 ? 'neutral' : conclusion(commits),
  };
  const refused = ranked.find((each) => refusal(each, options));
  return refused ? failed(check, `in ${quoted(shortHash(refused.commit))} ${refusal(refused, options)}`) : check;
}

/** The commits of a push that get a report of their own. */
export function detailedCommits<Commit extends Assessment>(commits: Commit[]): Commit[] {
  const ranked = commits.toSorted(riskiestFirst);
  const measured = ranked.filter(({ facts }) => facts.some(({ kind }) => kind === 'never-ran'));
  const notable = new Set([
    ...measured,
    ...ranked.filter(needsAttention),
    ...ranked.filter((each) => !isCovered(each)),
  ]);
  return [...notable].slice(0, MAX_DETAILED_COMMITS);
}

/** The answer to `/foreshock explain`. */
export function renderExplanation(assessment: Assessment, options: MarkdownOptions = {}): string {
  return withinLimit([explanationMarkdown(assessment, options).trimEnd()]);
}

function withinLimit(parts: string[]): string {
  return cutMarkdown(paragraphs(parts));
}

function needsAttention({ level, warnings, failedChecks }: Assessment): boolean {
  return levelRank(level) > levelRank('low') || warnings.length + failedChecks.length > 0;
}

/** Whether the level speaks for all that can change the program's behaviour. */
function isCovered(assessment: Assessment): boolean {
  const beyond = factsOn(assessment, 'beyond-java').length + assessment.unscoredFiles;
  return beyond + unreadFiles(assessment) + pointedAt(assessment).length === 0 && !assessment.newlyGenerated;
}

function conclusion(assessments: Assessment[]): Check['conclusion'] {
  const scored = assessments.some((each) => each.level !== 'not scored');
  return scored && assessments.every(isCovered) && !assessments.some(needsAttention) ? 'success' : 'neutral';
}

// GitHub shows an annotation as plain text.
function checkAnnotation({ path, line, title, message, nextStep }: Annotation): CheckAnnotation {
  return {
    path,
    start_line: line,
    end_line: line,
    annotation_level: 'warning',
    title: cutBytes(terminalText(title), MAX_TITLE_BYTES),
    message: [message, nextStep].map((part) => cutBytes(terminalText(part), MAX_MESSAGE_BYTES)).join('\n'),
  };
}
