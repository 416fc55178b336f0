// What every risk report says, whatever its format.
import type { Advice, Assessment, Level, RankedLine } from '../../risk/types.ts';
import { count, percent } from '../../words.ts';
import { gapSentences } from '../scope.ts';

const LEVELS: readonly Level[] = ['not scored', 'low', 'medium', 'high'];

export interface Finding extends Advice {
  path: string | null;
  line: number | null;
}

export function levelRank(level: Level): number {
  return LEVELS.indexOf(level);
}

export function levelName(level: Level): string {
  return level === 'not scored' ? 'Not scored' : `${level[0]!.toUpperCase()}${level.slice(1)} risk`;
}

/** The level and what it has meant, with the figure to compare it with. */
export function headline({ level, meaning, pure, counts, gaps }: Assessment): { title: string; comparison: string } {
  if (level === 'not scored') {
    const why = gaps.length > 0 ? 'no production Java could be analysed' : 'no production Java changed';
    return { title: `Not scored: ${why}`, comparison: '' };
  }
  if (!meaning) {
    const what = pure ? 'nothing here changes behaviour' : 'no production Java changes behaviour';
    const isProven = pure || (counts.review === 0 && gaps.length === 0);
    return { title: isProven ? `${levelName(level)}: ${what}` : levelName(level), comparison: '' };
  }
  const [where, whose] = meaning.source === 'repository' ? ['', "this repository's"] : [' in other projects', 'their'];
  return {
    title: `${levelName(level)}: ${percent(meaning.rate)} of changes like this${where} later needed a fix`,
    comparison: `(${whose} average is ${percent(meaning.average)})`,
  };
}

/** Warnings first, since each stands by itself; then what raised the probability. */
export function findings({ warnings, reasons }: Assessment): Finding[] {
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

/** Changed code that the level says nothing about. A file with a syntax error was scored, as edits. */
export function uncoveredFiles({ gaps, unscoredFiles }: Assessment): number {
  return unscoredFiles + new Set(gaps.filter(({ reason }) => reason !== 'syntax').map(({ path }) => path)).size;
}

/** Sentences on what the score does not cover. */
export function caveats({ gaps, unscoredFiles }: Assessment): string[] {
  const foreign = `${count(unscoredFiles, 'changed source file')} ${unscoredFiles === 1 ? 'is' : 'are'} not Java`;
  return [...gapSentences(gaps), ...(unscoredFiles > 0 ? [`${foreign}, and so not scored.`] : [])];
}
