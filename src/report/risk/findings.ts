// What every risk report says, whatever its format.
import type { Advice, Annotation, Assessment, Level, RankedLine, Thresholds } from '../../risk/types.ts';
import { baseName, count, percent } from '../../words.ts';
import { gapSentences } from '../scope.ts';

const LEVELS: readonly Level[] = ['not scored', 'low', 'medium', 'high'];

export interface Bullet extends Advice {
  path: string | null;
  line: number | null;
}

/** An assessment with what the library adds from the repository. */
export interface Reported extends Assessment {
  annotations: (Annotation & { lineHash?: string })[];
  /** The production Java among the gaps that the estimate knows too little about. */
  unjudged?: string[];
}

export function levelRank(level: Level): number {
  return LEVELS.indexOf(level);
}

export function levelName(level: Level): string {
  return level === 'not scored' ? 'Not scored' : `${level[0]!.toUpperCase()}${level.slice(1)} risk`;
}

/** The level and what it has meant, with the figure to compare it with. */
export function headline(assessment: Assessment): { title: string; comparison: string } {
  const { level, meaning, pure } = assessment;
  if (level === 'not scored') return { title: `Not scored: ${whyNotScored(assessment)}`, comparison: '' };
  if (!meaning) {
    const what = pure ? 'nothing here changes behaviour' : 'no production Java changes behaviour';
    const isProven = pure || assessment.gaps.length === 0;
    return { title: isProven ? `${levelName(level)}: ${what}` : levelName(level), comparison: '' };
  }
  const [where, whose] = meaning.source === 'repository' ? ['', "this repository's"] : [' in other projects', 'their'];
  return {
    title: `${levelName(level)}: ${percent(meaning.rate)} of changes like this${where} later needed a fix`,
    comparison: `(${whose} average is ${percent(meaning.average)})`,
  };
}

function whyNotScored({ counts, gaps }: Assessment): string {
  if (gaps.length > 0) return 'the production Java could not be analysed';
  if (counts.changed > counts.other) return 'only code in other languages can change behaviour here';
  return 'no production Java changed';
}

/** The headline gives the rate of a whole level, so a change's own figure comes with its place among the levels. */
export function estimateSentence(probability: number, { medium, high }: Thresholds): string {
  return `Its own estimate is ${percent(probability)}; medium starts at ${percent(medium)} and high at ${percent(high)}.`;
}

/** Warnings first, since each stands by itself; then what raised the probability. */
export function findings({ warnings, reasons }: Assessment): Bullet[] {
  return [
    ...warnings,
    ...reasons.map((reason) => ({ ...reason, path: reason.place?.path ?? null, line: reason.place?.line ?? null })),
  ];
}

/** The riskiest lines, no two of them close together: neighbours would send a reviewer to the same place. */
export function placesToStart(lines: RankedLine[], limit: number): RankedLine[] {
  const nearby = 10;
  const places: RankedLine[] = [];
  for (const line of lines) {
    if (places.length === limit) break;
    if (!places.some((place) => place.path === line.path && Math.abs(place.line - line.line) <= nearby)) {
      places.push(line);
    }
  }
  return places;
}

export function listsCommits({ commits }: Assessment): boolean {
  return commits.length > 1 && commits.some(({ level }) => level !== 'not scored');
}

/** Names of files for a list of places. Modules often have files of one name, and those get a folder that tells them apart. */
export function fileLabel(path: string, listed: readonly string[]): string {
  const name = baseName(path);
  const twins = listed.filter((other) => other !== path && baseName(other) === name);
  if (twins.length === 0) return name;
  const own = path.split('/').find((folder, at) => twins.every((twin) => twin.split('/')[at] !== folder));
  return own && own !== name ? `${own}/…/${name}` : path;
}

/** Changed code that the level says nothing about. */
export function uncoveredFiles(assessment: Reported): number {
  return assessment.unscoredFiles + new Set([...unreadFiles(assessment), ...unjudgedFiles(assessment)]).size;
}

export function unjudgedFiles(assessment: Reported): string[] {
  return assessment.unjudged ?? unreadFiles(assessment);
}

/** A file with a syntax error was scored, as edits. */
function unreadFiles({ gaps }: Assessment): string[] {
  return [...new Set(gaps.filter(({ reason }) => reason !== 'syntax').map(({ path }) => path))];
}

/** Sentences on what the score does not cover. */
export function caveats(assessment: Assessment): string[] {
  const { gaps, unscoredFiles } = assessment;
  const foreign = `${count(unscoredFiles, 'changed source file')} ${unscoredFiles === 1 ? 'is' : 'are'} not Java`;
  return [
    ...failureSentences(assessment),
    ...gapSentences(gaps),
    ...(unscoredFiles > 0 ? [`${foreign}, and so not scored.`] : []),
  ];
}

export function failureSentences({ failedChecks }: Assessment): string[] {
  return failedChecks.map(({ title }) => `The check "${title}" could not finish, so what it looks for may be here.`);
}
