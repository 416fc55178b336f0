// What every risk report says at its top, whatever its format.
import type { Fact } from '../../checks/results.ts';
import { SKIPPABLE } from '../../risk/guide.ts';
import type { Assessment, Level, Thresholds } from '../../risk/types.ts';
import { sumOf } from '../../totals.ts';
import { count, list, number, percent } from '../../words.ts';
import { fileNames, gapSentences } from '../scope.ts';
import { otherChanges, pointedAt } from './guide.ts';

const LEVELS: readonly Level[] = ['not scored', 'low', 'medium', 'high'];

const SUBJECTS: Partial<Record<Fact['kind'], string>> = {
  migration: 'database scripts',
  dependencies: 'the build',
  configuration: 'configuration',
  'other-files': 'files that were not analysed',
};

export function levelRank(level: Level): number {
  return LEVELS.indexOf(level);
}

export function levelName(level: Level): string {
  return level === 'not scored' ? 'Not scored' : `${level[0]!.toUpperCase()}${level.slice(1)} risk`;
}

/** The routine ones come last. */
export function factsOn({ facts }: Assessment, topic: Fact['topic']): Fact[] {
  return facts.filter((fact) => fact.topic === topic).sort((a, b) => Number(a.routine) - Number(b.routine));
}

/** What a change alters that no score covers, such as `the build` and `configuration`. */
export function subjectsBeyondJava(assessment: Assessment): string[] {
  return [...new Set(factsOn(assessment, 'beyond-java').map(({ kind }) => SUBJECTS[kind] ?? 'other files'))];
}

/** Whether more than Java can change behaviour, so that the level speaks only for a part. */
export function isPartlyScored(assessment: Assessment): boolean {
  return factsOn(assessment, 'beyond-java').length + assessment.unscoredFiles > 0;
}

/** By files, since only Java's lines are counted. Tests and their data count for neither side. */
function isMostlyUnscored(assessment: Assessment): boolean {
  const { guide, unscoredFiles } = assessment;
  const aside = new Set(otherChanges(assessment).flatMap(({ paths }) => paths));
  const others = sumOf(guide, ({ reason, path }) => reason === 'other' && !aside.has(path));
  return Math.max(others, unscoredFiles) > sumOf(guide, ({ lines }) => lines > 0);
}

/** A low level must not reassure about what it left out. A higher one is a warning either way, so it stays first. */
function scopedLevel(assessment: Assessment): string {
  const { level } = assessment;
  if (!isPartlyScored(assessment)) return levelName(level);
  if (level === 'low' && isMostlyUnscored(assessment)) return 'Mostly not scored; the Java alone is low risk';
  return `${levelName(level)} in the Java`;
}

/** A sentence without its full stop: the level, or for a change with no score what it changes. */
export function verdict(assessment: Assessment): string {
  const { level, meaning, pure, guide } = assessment;
  if (meaning) return scopedLevel(assessment);
  if (pure && level === 'low') return 'Low risk: nothing here changes behaviour';
  if (pure) return `Nothing ${guide.length > 0 ? 'here changes behaviour' : 'changed'}, so it is not scored`;
  if (guide.some(({ reason }) => reason === 'not-analysed')) return 'Not scored: the Java could not be analysed';
  const pointed = pointedAt(assessment).map(({ path }) => path);
  const subjects = [
    ...subjectsBeyondJava(assessment),
    ...(pointed.length > 0 ? [fileNames(pointed)] : []),
    ...otherChanges(assessment).map(({ noun, paths }) => noun ?? fileNames(paths)),
  ];
  return `Changes ${list(subjects)}`;
}

/** What the level has meant, and the figure to compare that with. */
export function observedRate(assessment: Assessment): { rate: string; comparison: string } | null {
  const { meaning } = assessment;
  if (!meaning) return null;
  const [where, whose] = meaning.source === 'repository' ? ['', "this repository's"] : [' in other projects', 'their'];
  return {
    rate: `${percent(meaning.rate)} of ${isPartlyScored(assessment) ? 'Java ' : ''}changes like this${where} later needed a fix`,
    comparison: `(${whose} average is ${percent(meaning.average)})`,
  };
}

/** `1,240 Java lines changed; read 85, in 4 of 37 files.` It holds no repository text. */
export function scopeSentence({ counts, guide, pure, meaning }: Assessment, strong: (text: string) => string): string {
  const changed = `${count(counts.changed, 'Java line')} changed`;
  if (!meaning) return pure ? (counts.changed > 0 ? `${changed}.` : '') : 'No score covers that.';
  const files = sumOf(guide, ({ lines }) => lines > 0);
  const where = files < guide.length ? `${number(files)} of ${count(guide.length, 'file')}` : count(files, 'file');
  const isRestSkippable = guide.every(({ lines, reason }) => lines > 0 || SKIPPABLE.includes(reason));
  const what = isRestSkippable ? '' : ' of production code';
  return `${changed}; read ${strong(number(counts.review))}${what}, in ${where}.`;
}

/** What the level has meant, and what it leaves out. */
export function levelSentences(assessment: Assessment): string {
  const observed = observedRate(assessment);
  if (!observed) return '';
  const subjects = subjectsBeyondJava(assessment);
  const limit = subjects.length > 0 ? ` The level covers only the Java, and this also changes ${list(subjects)}.` : '';
  return `${observed.rate} ${observed.comparison}.${limit}`;
}

/** The headline gives the rate of a whole level, so a change's own figure comes with its place among the levels. */
export function estimateSentence(probability: number, { medium, high }: Thresholds): string {
  return `Its own estimate is ${percent(probability)}; medium starts at ${percent(medium)} and high at ${percent(high)}.`;
}

export function listsCommits({ commits }: Assessment): boolean {
  return commits.length > 1 && commits.some(({ level }) => level !== 'not scored');
}

/** Without an estimate, `low` says only that no production line needs review, and the commit may change anything else. */
export function commitLevel({ level, probability, pure }: Pick<Assessment, 'level' | 'probability' | 'pure'>): string {
  if (probability > 0) return `${level} (${percent(probability)})`;
  return pure ? 'changes no behaviour' : 'not scored';
}

/** Java that the level says nothing about. A file with a syntax error was scored, as edits. */
export function unreadFiles({ gaps, unjudged }: Assessment): number {
  return new Set([...gaps.filter(({ reason }) => reason !== 'syntax').map(({ path }) => path), ...unjudged]).size;
}

/** Sentences on what went wrong, or was left out of the score. */
export function caveats(assessment: Assessment): string[] {
  const marked = assessment.newlyGenerated?.paths ?? [];
  const unscored = `This change marks ${fileNames(marked)} as generated, which the score leaves out.`;
  return [...failureSentences(assessment), ...gapSentences(assessment.gaps), ...(marked.length > 0 ? [unscored] : [])];
}

export function failureSentences({ failedChecks }: Assessment): string[] {
  return failedChecks.map(({ title }) => `The check "${title}" could not finish, so what it looks for may be here.`);
}
