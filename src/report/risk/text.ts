import type { Location } from '../../checks/types.ts';
import type { Assessment } from '../../risk/types.ts';
import { count, day, number, shortHash } from '../../words.ts';
import { terminalText } from '../escape.ts';
import { someOf } from '../scope.ts';
import { type Colours, columns, headed, joinBlocks, terminalSentence } from '../terminal.ts';
import {
  caveats,
  commitLevel,
  estimateSentence,
  isPartlyScored,
  levelSentences,
  listsCommits,
  scopeSentence,
  verdict,
} from './findings.ts';
import { otherChangesSentence, type Reading, readings, skipped } from './guide.ts';
import { readOnce } from './read-once.ts';
import { type Item, lineSpan, routine, sections } from './sections.ts';

const MOST_FILES = 30;

export function riskText(assessment: Assessment, paint: Colours): string {
  const { probability, thresholds } = assessment;
  const sentence = (text: string): string => terminalSentence(text, paint);
  const colour = levelColour(assessment, paint);
  const head = [
    `${paint.bold(colour(terminalText(`${verdict(assessment)}.`)))} ${scopeSentence(assessment, paint.bold)}`.trimEnd(),
    levelSentences(assessment),
    thresholds ? estimateSentence(probability, thresholds) : '',
    ...caveats(assessment).map((note) => paint.yellow(sentence(note))),
  ];

  function itemLines({ sentence: text, places, morePlaces }: Item): string[] {
    const where = [...places.map(placeText), ...(morePlaces > 0 ? [`and ${number(morePlaces)} more`] : [])];
    return [`- ${sentence(text)}`, ...where.map((place) => paint.dim(`  ${place}`))];
  }
  function readingLine({ entry, ranges, remark }: Reading): string {
    const spans = ranges.map((range) => lineSpan(range, '-')).join(', ');
    return `${terminalText(entry.path)}${spans && `:${spans}`}${remark && `: ${sentence(remark)}`}`;
  }
  const section = (heading: string, lines: string[]): string[] => headed(heading, lines, paint);
  function labelled(label: string, text: string): string[] {
    return text ? [`${paint.bold(label)} ${sentence(text)}`] : [];
  }

  const toRead = readings(assessment);
  const fixes = assessment.earlierFixes.flatMap(({ commit, time, subject, methods }) => [
    terminalText(`${shortHash(commit)} ${day(time)} ${subject}`),
    paint.dim(`         ${terminalText(someOf(methods, 'other'))}`),
  ]);
  const commits = assessment.commits.map((each) => [
    shortHash(each.commit),
    commitLevel(each),
    terminalText(each.subject),
  ]);
  const { heading, items, more } = routine(assessment);
  const quiet = [...items.map((item) => item.sentence), ...(more > 0 ? [`And ${number(more)} more.`] : [])];
  const blocks = [
    head.filter(Boolean),
    ...sections(assessment).map(({ heading, items, more }) =>
      section(heading, [...items.flatMap(itemLines), ...(more > 0 ? [`- And ${number(more)} more.`] : [])]),
    ),
    [
      ...section('Read', [
        ...toRead.slice(0, MOST_FILES).map(readingLine),
        ...(toRead.length > MOST_FILES ? [`And ${count(toRead.length - MOST_FILES, 'more file')}.`] : []),
      ]),
      ...labelled('Read once:', readOnce(assessment)),
      ...labelled('Other changes:', otherChangesSentence(assessment)),
      ...labelled('Skip', skipped(assessment)),
    ],
    quiet.length > 0 ? [paint.dim(sentence([heading, ...quiet].join(' ')))] : [],
    section('Earlier fixes in the methods that this touches', fixes),
    section('Each commit', listsCommits(assessment) ? columns(commits, () => false) : []),
  ];
  return joinBlocks(blocks);
}

/** The whole path, which an editor can open. */
function placeText(place: Location): string {
  return terminalText(place.line === null ? place.path : `${place.path}:${lineSpan(place, '-')}`);
}

function levelColour(assessment: Assessment, paint: Colours): (text: string) => string {
  const { level } = assessment;
  if (level === 'low' && isPartlyScored(assessment)) return String;
  return { high: paint.red, medium: paint.yellow, low: paint.green, 'not scored': String }[level];
}
