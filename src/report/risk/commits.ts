import type { CommitRisk } from '../../risk/types.ts';
import { number, shortHash } from '../../words.ts';
import { cutBytes, markdownCode, markdownLink, markdownTable, markdownText } from '../escape.ts';
import { commitUrl } from '../links.ts';
import { commitLevel, levelRank } from './findings.ts';

const MAX_COMMITS = 50;
const MAX_SUBJECT_BYTES = 100;

type Url = string | null | undefined;

/** In the order given. Of too many commits, the riskiest are kept. */
export function commitTable(commits: CommitRisk[], url: Url): string {
  const kept = new Set(commits.toSorted(riskiestFirst).slice(0, MAX_COMMITS));
  const rows = commits.filter((each) => kept.has(each)).map((each) => [commitTitle(each, url), commitLevel(each)]);
  const rest = commits.length - rows.length;
  return markdownTable(['Commit', 'Risk'], rows) + (rest > 0 ? `\n\nAnd ${number(rest)} more, none riskier.` : '');
}

export function riskiestFirst(a: Pick<CommitRisk, 'level' | 'probability'>, b: typeof a): number {
  return levelRank(b.level) - levelRank(a.level) || b.probability - a.probability;
}

export function commitTitle({ commit, subject }: Pick<CommitRisk, 'commit' | 'subject'>, url: Url): string {
  return `${commitLink(commit, url)} ${subjectText(subject)}`.trim();
}

export function commitLink(commit: string, url: Url): string {
  return markdownLink(markdownCode(shortHash(commit)), commitUrl(url, commit));
}

export function subjectText(text: string): string {
  return markdownText(cutBytes(text, MAX_SUBJECT_BYTES));
}
