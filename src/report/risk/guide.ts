// The reading guide in words, whatever the format.
import { isBuildFile } from '../../builds/build-files.ts';
import { SKIPPABLE } from '../../risk/guide.ts';
import type { Assessment, GuideEntry, GuideReason, LineRange } from '../../risk/types.ts';
import { count, quoted } from '../../words.ts';
import { fileNames, refactoringNames } from '../scope.ts';

const MOST_RANGES = 5;

/** What to look at in a file that has no line to read. */
const REMARKS: Partial<Record<GuideReason, (entry: GuideEntry) => string>> = {
  'not-analysed': () => 'not analysed, so read all of its diff',
  moved: ({ oldPath }) => `moved from ${quoted(oldPath!)}, so check what is built and shipped with it`,
  submodule: () => 'a submodule, so read the commits that it brings or drops',
  link: () => 'a symbolic link, so check what it points at',
  unproven: () => 'no line is an edit, but it may still change behaviour',
};

const OTHERS: [GuideReason, string][] = [
  ['test', 'test file'],
  ['generated', 'generated or ignored file'],
];

export interface Reading {
  entry: GuideEntry;
  /** At most a few, which together cover every line to review. */
  ranges: LineRange[];
  /** A clause, or empty. */
  remark: string;
}

/** The files with lines to read, riskiest first, and then those with something else to look at. */
export function readings(assessment: Assessment): Reading[] {
  const edited = assessment.guide.filter(({ reason }) => reason === 'edited');
  return [
    ...edited.map((entry) => ({ entry, ranges: fewest(entry.ranges), remark: entry.deleted ? 'deleted' : '' })),
    ...pointedAt(assessment).map((entry) => ({ entry, ranges: [], remark: REMARKS[entry.reason]!(entry) })),
  ];
}

export function pointedAt({ guide }: Assessment): GuideEntry[] {
  return guide.filter(({ reason }) => reason in REMARKS);
}

/** Joins the closest ranges. */
function fewest(ranges: LineRange[]): LineRange[] {
  const gaps = ranges.slice(1).map(({ line }, at) => ({ at: at + 1, size: line - ranges[at]!.endLine }));
  const widest = gaps.sort((a, b) => b.size - a.size).slice(0, MOST_RANGES - 1);
  const starts = ranges.length > 0 ? [0, ...widest.map(({ at }) => at).sort((a, b) => a - b)] : [];
  return starts.map((start, at) => ({
    line: ranges[start]!.line,
    endLine: ranges[(starts[at + 1] ?? ranges.length) - 1]!.endLine,
  }));
}

/**
 * The changed files that are neither scored, nor the subject of a fact, nor proven to keep behaviour. Those of no
 * special kind have no noun.
 */
export function otherChanges({ guide, facts }: Assessment): { noun: string | null; paths: string[] }[] {
  const beyond = facts.filter(({ topic }) => topic === 'beyond-java');
  const mentioned = new Set(beyond.flatMap(({ path, related }) => [path, ...related.map((place) => place.path)]));
  const groups = OTHERS.map(([kind, noun]) => {
    const paths = guide.filter(({ reason }) => reason === kind).map(({ path }) => path);
    return { noun: count(paths.length, noun), paths };
  });
  // One fact about dependencies speaks for all the build files that make the same change.
  const tellsOfBuild = beyond.some(({ kind }) => kind === 'dependencies');
  const paths = guide
    .filter(({ reason, path }) => reason === 'other' && !mentioned.has(path) && !(tellsOfBuild && isBuildFile(path)))
    .map(({ path }) => path);
  return [...groups, { noun: null, paths }].filter((group) => group.paths.length > 0);
}

/** Follows "Other changes:". */
export function otherChangesSentence(assessment: Assessment): string {
  const parts = otherChanges(assessment).map(({ noun, paths }) =>
    noun ? `${noun} (${fileNames(paths)})` : fileNames(paths),
  );
  return parts.length > 0 ? `${parts.join('; ')}.` : '';
}

/** Follows "Skip": `622 Java lines, and all of 21 files: refactoring (2 renamed methods); documentation.` */
export function skipped({ guide, counts, refactorings, pure, meaning }: Assessment): string {
  const files = guide.filter(({ reason }) => SKIPPABLE.includes(reason));
  const has = (kind: GuideReason): boolean => files.some(({ reason }) => reason === kind);
  // Beside a file to look at as a whole, a count of discounted lines would seem to vouch for it.
  const countsLines =
    (pure || meaning !== null) && !guide.some(({ reason }) => reason === 'moved' || reason === 'unproven');
  const [refactored, cosmetic] = countsLines ? [counts.refactored + counts.moved, counts.cosmetic] : [0, 0];
  if (files.length === 0 && refactored === 0) return '';
  const named = refactoringNames(refactorings);
  const causes = [
    (refactored > 0 || has('refactoring')) && (named ? `refactoring (${named})` : 'moved or refactored code'),
    (cosmetic > 0 || has('cosmetic')) && 'comments and layout',
    has('documentation') && 'documentation',
  ];
  const lines = refactored + cosmetic;
  const whole = count(files.length, 'file');
  const both = meaning && lines > 0 ? `${count(lines, 'Java line')}, and all of ${whole}` : whole;
  const amount = files.length === 0 ? count(lines, 'line') : both;
  return `${amount}: ${causes.filter(Boolean).join('; ')}.`;
}
