import type { Assessment } from '../../risk/types.ts';
import { baseName, count, day, number } from '../../words.ts';
import { cutBytes, mapSentence, markdownCode, markdownLink, markdownSentence, markdownText } from '../escape.ts';
import { someOf } from '../scope.ts';
import { commitTable, commitTitle } from './commits.ts';
import { caveats, estimateSentence, levelSentences, listsCommits, scopeSentence, verdict } from './findings.ts';
import { otherChangesSentence, type Reading, readings, skipped } from './guide.ts';
import { Places } from './places.ts';
import { readOnce } from './read-once.ts';
import { type Item, lineSpan, routine, sections } from './sections.ts';

export interface MarkdownOptions {
  /** Such as https://github.com/owner/name. Without it, nothing is linked. */
  repositoryUrl?: string | null;
  /** Further sentences for the reader, such as that the tracker is down. */
  notes?: readonly string[];
}

/** For all the lists together, so that a long one cannot push those after it out of a check's summary. */
const LIST_BYTES = 40_000;
const MAX_SENTENCE_BYTES = 1500;
const MOST_FILES = 30;
/** The files after these are folded away. */
const UNFOLDED_FILES = 10;

type Url = MarkdownOptions['repositoryUrl'];

/** The whole report, for a place that has no title of its own. */
export function riskMarkdown(assessment: Assessment, options: MarkdownOptions = {}): string {
  return sharedMarkdown(assessment, options, 1);
}

/** One of several reports that must fit in one summary. */
export function sharedMarkdown(assessment: Assessment, options: MarkdownOptions, reports: number): string {
  return paragraphs([...top(assessment, options), ...body(assessment, options.repositoryUrl, LIST_BYTES / reports)]);
}

/** The report, with how the figure came about. */
export function explanationMarkdown(assessment: Assessment, options: MarkdownOptions = {}): string {
  const url = options.repositoryUrl;
  const places = new Places(assessment, url);
  const reasons = assessment.reasons.map(({ message, nextStep, place }) =>
    bullet({ sentence: `${message} ${nextStep}`, places: place ? [place] : [], morePlaces: 0 }, places),
  );
  return paragraphs([
    ...top(assessment, options),
    method(assessment),
    headed('What raised the estimate', reasons.join('\n')),
    ...body(assessment, url, LIST_BYTES),
  ]);
}

export function paragraphs(parts: string[]): string {
  return `${parts.filter((part) => part !== '').join('\n\n')}\n`;
}

export function noteQuotes(notes: readonly string[] = []): string[] {
  return notes.map((note) => `> ${markdownSentence(note)}`);
}

function top(assessment: Assessment, { notes = [] }: MarkdownOptions): string[] {
  const scope = scopeSentence(assessment, (text) => `**${text}**`);
  return [
    [`**${sentence(verdict(assessment))}.**`, scope, levelSentences(assessment)].filter(Boolean).join(' '),
    ...noteQuotes([...caveats(assessment), ...notes]),
  ];
}

function body(assessment: Assessment, url: Url, bytes: number): string[] {
  const { commits } = assessment;
  const places = new Places(assessment, url);
  const all = sections(assessment);
  const room = bytes / (all.length + 2);
  const lists = all.map(({ heading, items, more }) => {
    const shown = fitting(
      items.map((item) => bullet(item, places)),
      room,
    );
    const rest = more + items.length - shown.length;
    return headed(heading, [...shown, ...(rest > 0 ? [`- And ${number(rest)} more.`] : [])].join('\n'));
  });
  return [
    ...lists,
    ...readingList(readings(assessment), places, room),
    labelled('Read once:', readOnce(assessment)),
    labelled('Other changes:', otherChangesSentence(assessment)),
    labelled('Skip', skipped(assessment)),
    routineLine(assessment, places, room),
    earlierFixes(assessment, url),
    listsCommits(assessment)
      ? folded(`Risk of each of the ${count(commits.length, 'commit')}`, commitTable(commits, url))
      : '',
  ];
}

function routineLine(assessment: Assessment, places: Places, room: number): string {
  const { heading, items, more } = routine(assessment);
  if (items.length === 0) return '';
  const shown = fitting(
    items.map((item) => linked(item, places)),
    room,
  );
  const rest = more + items.length - shown.length;
  return `<sub>${[heading, ...shown, ...(rest > 0 ? [`And ${number(rest)} more.`] : [])].join(' ')}</sub>`;
}

function bullet(item: Item, links: Places): string {
  return `- ${linked(item, links)}`;
}

/** A whole file that the sentence names, or whose class it names, is linked there. The other places follow it. */
function linked({ sentence: text, places, morePlaces }: Item, links: Places): string {
  const unnamed = new Set(places);
  const body = sentence(text, (code) => {
    const [place, twin] = places.filter(
      ({ path, line }) => line === null && [code, `${code}.java`].includes(baseName(path)),
    );
    if (!place || twin) return markdownCode(code);
    unnamed.delete(place);
    return markdownLink(markdownCode(code), links.url(place));
  });
  const where = [...unnamed].map((place) => links.link(place));
  if (morePlaces > 0 && where.length > 0) where.push(`${number(morePlaces)} more`);
  return `${body}${where.length > 0 ? ` (${where.join(', ')})` : ''}`;
}

function readingList(all: Reading[], places: Places, room: number): string[] {
  const lines = all.slice(0, MOST_FILES).map(({ entry: { path }, ranges, remark }) => {
    const spans = ranges.map((range) => markdownLink(lineSpan(range), places.url({ path, ...range })));
    const file = spans.length > 0 ? markdownCode(places.label(path)) : places.link({ path, line: null });
    return `- ${file}${spans.length > 0 ? ` ${spans.join(', ')}` : ''}${remark && `: ${sentence(remark)}`}`;
  });
  const shown = fitting(lines, room);
  const left = all.length - shown.length;
  const rest = shown.slice(UNFOLDED_FILES);
  const tail = left > 0 ? [`- And ${count(left, 'more file')}, which \`foreshock changes\` shows.`] : [];
  if (rest.length === 0) return [headed('Read', [...shown, ...tail].join('\n'))];
  return [
    headed('Read', shown.slice(0, UNFOLDED_FILES).join('\n')),
    folded(`${count(all.length - UNFOLDED_FILES, 'more file')} to read`, [...rest, ...tail].join('\n')),
  ];
}

/** The first lines that fit, and always one. */
function fitting(lines: string[], bytes: number): string[] {
  let used = 0;
  return lines.filter((line, at) => {
    used += Buffer.byteLength(line) + 1;
    return at === 0 || used <= bytes;
  });
}

function sentence(text: string, code = markdownCode): string {
  const cut = cutBytes(text, MAX_SENTENCE_BYTES);
  // A cut can fall between a pair of backticks.
  return mapSentence(cut !== text && cut.split('`').length % 2 === 0 ? `${cut}\`` : cut, markdownText, code);
}

function headed(heading: string, markdown: string): string {
  return markdown && `**${heading}**\n\n${markdown}`;
}

function labelled(label: string, text: string): string {
  return text && `**${label}** ${sentence(text)}`;
}

function folded(heading: string, markdown: string): string {
  return markdown && `<details><summary>${heading}</summary>\n\n${markdown}\n\n</details>`;
}

function earlierFixes({ earlierFixes: fixes }: Assessment, url: Url): string {
  const items = fixes.map((fix) => {
    const bug = fix.bug ? `${markdownLink(markdownCode(fix.bug), fix.url)}, ` : '';
    return `- ${someOf(fix.methods.map(markdownCode), 'other')}: ${bug}${commitTitle(fix, url)} (${day(fix.time)})`;
  });
  return folded('Earlier fixes in the methods that this touches', items.join('\n'));
}

function method({ meaning, probability, thresholds, kind }: Assessment): string {
  if (!meaning || !thresholds) return '';
  const earlier = count(meaning.changes, kind === 'net' ? 'earlier change' : 'earlier commit');
  return `That rate rests on ${earlier} at this level. ${estimateSentence(probability, thresholds)}`;
}
