import type { ElementCommit } from '../history/why.ts';
import { count, day, list, number, percent, quoted, shortHash } from '../words.ts';
import { markdownCode, markdownLink, markdownSentence, markdownTable, terminalText } from './escape.ts';
import { lineUrl } from './links.ts';
import { commitLink, subjectText } from './risk/commits.ts';
import { paragraphs } from './risk/markdown.ts';
import { type Colours, terminalSentence } from './terminal.ts';

const MAX_MARKDOWN_COMMITS = 40;

export interface WhyCommit extends ElementCommit {
  /** It fixed a bug here, which `bug` names if it can. */
  fix: boolean;
  bug: string | null;
  /** The later fixes that were traced to what it did here. */
  fixedBy: string[];
}

/** The JSON of `foreshock why`. */
export interface Why {
  commit: string;
  path: string;
  kind: 'class' | 'method' | 'field';
  name: string;
  startLine: number;
  endLine: number;
  /** Among all production methods, or classes. Null for fields, tests and generated code. */
  ranking: { rank: number; of: number; probability: number; reasons: string[] } | null;
  /** How many bugs `commits` and `inheritedFixes` fixed. Several commits can be for one bug. */
  bugs: number;
  /** Newest first. */
  commits: WhyCommit[];
  /** The fixes in the method that it was extracted or copied from, up to then. Newest first. */
  inheritedFixes: Pick<WhyCommit, 'commit' | 'committedAt' | 'subject' | 'bug'>[];
}

export function whyText(why: Why, paint: Colours): string {
  const commits = listed(why).flatMap((each) => {
    const title = `${day(each.committedAt)} ${terminalText(each.subject)}`;
    const colour = each.fix || each.fixedBy.length > 0 ? paint.red : paint.dim;
    return [
      `  ${paint.yellow(shortHash(each.commit))} ${each.behaviour ? title : paint.dim(title)}`,
      `           ${colour(terminalText(whatHappened(each)))}`,
    ];
  });
  const lines = [
    paint.bold(terminalText(why.name)),
    `${terminalText(why.path)}:${why.startLine}-${why.endLine}`,
    ...(why.ranking ? ['', paint.bold(rankSentence(why))] : []),
    ...(why.ranking?.reasons ?? []).map((reason) => `- ${terminalSentence(reason, paint)}`),
    '',
    paint.bold(historySentence(why)),
    ...commits,
  ];
  return `${lines.join('\n')}\n`;
}

export function whyMarkdown(why: Why, repositoryUrl: string | null): string {
  const all = listed(why);
  const rows = all
    .slice(0, MAX_MARKDOWN_COMMITS)
    .map((each) => [
      `${commitLink(each.commit, repositoryUrl)} ${subjectText(each.subject)}`,
      day(each.committedAt),
      markdownSentence(whatHappened(each)),
    ]);
  const older = all.length - rows.length;
  return paragraphs([
    `### ${markdownLink(markdownCode(why.name), lineUrl(repositoryUrl, why.commit, why.path, why.startLine))}`,
    rankSentence(why),
    (why.ranking?.reasons ?? []).map((reason) => `- ${markdownSentence(reason)}`).join('\n'),
    historySentence(why),
    markdownTable(['Commit', 'Date', 'What happened here'], rows),
    older > 0 ? `And ${count(older, 'older commit')}.` : '',
  ]);
}

function rankSentence({ ranking, kind }: Why): string {
  if (!ranking) return '';
  const peers = kind === 'class' ? count(ranking.of, 'class', 'classes') : count(ranking.of, 'method');
  return `Ranks ${number(ranking.rank)} of ${peers}. The chance that it needs a fix within a year is ${percent(ranking.probability)}.`;
}

function listed({ commits, inheritedFixes }: Why): WhyCommit[] {
  const inherited = { change: 'in the method that it came from', changes: [], path: '', sources: [], fixedBy: [] };
  return [...commits, ...inheritedFixes.map((fix) => ({ ...fix, ...inherited, behaviour: true, fix: true }))];
}

function historySentence({ commits, bugs, inheritedFixes }: Why): string {
  const behaviour = commits.filter((each) => each.behaviour).length;
  const touched = `${count(commits.length, 'commit')} touched it; ${number(behaviour)} changed its behaviour`;
  if (bugs === 0) return `${touched}.`;
  const fixes = commits.filter((each) => each.fix).length;
  if (fixes === bugs && inheritedFixes.length === 0) {
    return `${touched}, and ${number(fixes)} fixed ${fixes === 1 ? 'a bug' : 'bugs'}.`;
  }
  const source = inheritedFixes.length > 0 ? ', counting the method that it came from' : '';
  return `${touched}. ${count(bugs, 'bug')} ${bugs === 1 ? 'was' : 'were'} fixed${source}.`;
}

function whatHappened({ change, sources, behaviour, fix, bug, fixedBy }: WhyCommit): string {
  const from = sources[0] ? `, from ${quoted(sources[0].replace('#', '.'))}` : '';
  return [
    `${change}${from}`,
    !behaviour && 'same behaviour',
    fix && `fixed ${bug ? quoted(bug) : 'a bug'}`,
    fixedBy.length > 0 && `later fixed by ${list(fixedBy.map((id) => quoted(shortHash(id))))}`,
  ]
    .filter(Boolean)
    .join('; ');
}
