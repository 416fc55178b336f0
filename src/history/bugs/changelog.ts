import { XMLParser } from 'fast-xml-parser';
import { keysIn } from '../../trackers/keys.ts';

/** By issue or pull request key: true for a bug fix, false for a feature or other change. */
export type Changelog = Map<string, boolean>;

const FIX_WORDS = 'fix(ed|es)?|(bug ?)?fix(es)?|fixed bugs|bugs?( fixed)?|defects?|security';
const OTHER_WORDS = `add(ed|itions)?|(new )?features?|new|feat|improvements?|enhancements?|optimi[sz]ations?|\
(sub )?tasks?|tests?|wish|deprecated|removed|documentation|dependency upgrades?`;
const FIX = new RegExp(`^(${FIX_WORDS})$`);
const OTHER = new RegExp(`^(${OTHER_WORDS})$`);
const TAGGED = /^[\s*+o-]{0,20}(?:\[([a-z ]{1,30})\]|([a-z]{1,30})(?:\([^)]{0,40}\))?\*{0,2}:)/i;
const BULLET = /^\s*([*+o-]|\d+\.)\s/;
/** Any heading ends a section, so one of an unknown kind must be recognised too. */
const HEADING = new RegExp(
  [
    /^(#{1,6}|={1,6})\s|^\s*([=~-])\2\2+\s*$|^\s*<(h\d|summary)\b/,
    /^\s*\[?((release|version)\b\D{0,40})?v?\d+\.\d|^[a-z]{3,30} v?\d+\.\d/,
    // "Other changes:", the same in bold, Jira's "** Story", and AsciiDoc's ".Other changes".
    /^[^\s*+#-][^#]{0,60}:\s*$|^(\*\*|__)[^*_#]{1,60}(\*\*|__):?\s*$|^(\*\* |\.)[a-z][a-z -]{0,40}$/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'i',
);
const LONGEST_LINE = 1000;

/** Where an issue is listed both as a fix and as something else, it is a fix. */
export function parseChangelog(path: string, text: string): Changelog {
  const changelog: Changelog = new Map();
  for (const [key, fix] of /\.xml$/i.test(path) ? actions(text) : sections(text)) {
    changelog.set(key, fix || changelog.get(key) === true);
  }
  return changelog;
}

/** The keys that a line of either format names. */
export function keysOnLine(line: string): string[] {
  return keysIn(
    line
      .slice(0, LONGEST_LINE)
      .replace(/\bissue="(\d+)"/, '#$1')
      .replace(/\/(?:issues|pull)\/(\d+)/g, ' #$1'),
  );
}

interface Action {
  type?: string;
  issue?: string;
  '#text'?: string;
}

/** Maven's `changes.xml`. */
function* actions(text: string): Generator<[string, boolean]> {
  const parser = new XMLParser({
    ignoreAttributes: false,
    attributeNamePrefix: '',
    processEntities: false,
    stopNodes: ['*.action'],
    isArray: (name) => name === 'release' || name === 'action',
  });
  let releases: { action?: Action[] }[];
  try {
    releases = parser.parse(text).document?.body?.release ?? [];
  } catch {
    // Changelogs are edited by hand, and some revisions are broken. The messages still count.
    return;
  }
  for (const action of releases.flatMap((release) => release.action ?? [])) {
    const keys = keysOnLine(String(action.issue ?? '').replace(/^\d/, '#$&'));
    // An entry's text also names issues that it merely relates to, so only its pull request numbers count.
    const numbers = keysOnLine(String(action['#text'] ?? '')).filter((key) => key.startsWith('#'));
    for (const key of [...keys, ...numbers]) yield [key, String(action.type).toLowerCase() === 'fix'];
  }
}

/** Markdown or plain text, with headings such as "Fixed" or entries tagged such as "FIX:". */
function* sections(text: string): Generator<[string, boolean]> {
  let section: boolean | null = null;
  let entry: boolean | null = null;
  let underHeading = false;
  for (const whole of text.split(/\r\n?|\n/)) {
    const line = whole.slice(0, LONGEST_LINE);
    const kind = kindOf(line);
    // A rule of dashes ends a section unless it underlines that section's heading.
    if (kind !== null || (isHeading(line) && !(underHeading && !/\w/.test(line)))) section = entry = kind;
    else {
      const tag = TAGGED.exec(line);
      if (tag || BULLET.test(line)) entry = kindOf(tag?.[1] ?? tag?.[2] ?? '') ?? section;
      if (entry !== null) for (const key of keysOnLine(line)) yield [key, entry];
    }
    underHeading = kind !== null;
  }
}

/** An entry can look like a heading, as in "o POOL-1 fails with:". */
function isHeading(line: string): boolean {
  return HEADING.test(line) && !(BULLET.test(line) && line.trimEnd().endsWith(':'));
}

function kindOf(heading: string): boolean | null {
  const words = heading
    .toLowerCase()
    .replace(/:\w+:|[^a-z\d]+/g, ' ')
    .trim();
  return FIX.test(words) ? true : OTHER.test(words) ? false : null;
}
