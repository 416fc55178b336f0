import type { Place } from '../changes/types.ts';
import type { BugReport } from '../history/bugs/types.ts';
import { count, day, percent, shortHash } from '../words.ts';
import { terminalText } from './escape.ts';
import type { Colours } from './terminal.ts';

const SHOWN_CANDIDATES = 5;
const SHOWN_FILES = 3;
const SHOWN_LINES = 8;

export interface Suspect {
  commit: string;
  /** The estimated probability that it caused the bug. */
  confidence: number;
  subject: string;
  /** When it was committed, in seconds since 1970. */
  time: number;
  /** The lines that lead to it, as they were numbered in it. */
  lines: Place[];
}

/** The JSON of `foreshock origin`. */
export interface TracedFix {
  fix: string;
  subject: string;
  bug: BugReport | null;
  /** Whether the fix changes production Java's behaviour, or a use of a name that Java lost. If not, there is nothing to trace. */
  behaviour: boolean;
  /** The commits that we assert, best first. */
  inducing: Suspect[];
  /** The other suspects, best first. */
  candidates: Suspect[];
}

export function originText({ fix, subject, bug, behaviour, inducing, candidates }: TracedFix, paint: Colours): string {
  const lines = [paint.yellow(`${shortHash(fix)} ${terminalText(subject)}`)];
  if (bug) {
    const reported = bug.reportedAt && `reported ${day(bug.reportedAt)}`;
    lines.push(terminalText(`Fixes ${[bug.key, bug.severity, reported, bug.url].filter(Boolean).join(', ')}`));
  }
  if (inducing.length > 0) {
    lines.push('', paint.bold('Most likely caused by'), ...inducing.flatMap((each) => suspectLines(each, paint)));
  }
  if (candidates.length > 0) {
    const heading = inducing.length > 0 ? 'Other candidates' : 'No cause stands out. Candidates';
    lines.push('', paint.bold(heading));
    lines.push(...candidates.slice(0, SHOWN_CANDIDATES).flatMap((each) => suspectLines(each, paint)));
    const rest = candidates.length - SHOWN_CANDIDATES;
    if (rest > 0) lines.push(`  And ${count(rest, 'less likely one')}; --json lists them all.`);
  }
  if (inducing.length + candidates.length === 0) {
    lines.push(
      '',
      behaviour
        ? 'No cause was found: nothing that this commit changes leads to an earlier one.'
        : 'There is nothing to trace: this commit changes no behaviour of production Java. Name the commit that does.',
    );
  }
  return `${lines.join('\n')}\n`;
}

function suspectLines({ commit, confidence, subject, time, lines }: Suspect, paint: Colours): string[] {
  const places = [...new Set(lines.map(({ path }) => path))].slice(0, SHOWN_FILES).map((path) => {
    const numbers = [...new Set(lines.filter((place) => place.path === path).map(({ line }) => line))];
    const shown = numbers.sort((a, b) => a - b).slice(0, SHOWN_LINES);
    return paint.dim(`        ${terminalText(path)}:${shown.join(', ')}${numbers.length > shown.length ? ', …' : ''}`);
  });
  const chance = confidence < 0.01 ? '<1%' : percent(confidence);
  return [
    `  ${chance.padStart(4)}  ${paint.yellow(shortHash(commit))} ${day(time)} ${terminalText(subject)}`,
    ...places,
  ];
}
