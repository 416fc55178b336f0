import { sourceSetOf } from '../builds/source-sets.ts';
import { needsReview } from '../changes/categories.ts';
import { rangesOf } from '../changes/line-ranges.ts';
import type { ChangeModel } from '../changes/model.ts';
import { pathOf } from '../changes/review-lines.ts';
import type { Change, FileChange } from '../changes/types.ts';
import type { CheckResults } from '../checks/results.ts';
import type { GuideEntry, GuideReason, RankedLine } from './types.ts';

/** Changed lines with so few others between them are read as one range. */
const BRIDGED_LINES = 3;

export const SKIPPABLE: readonly GuideReason[] = ['refactoring', 'cosmetic', 'documentation'];

/** What a reviewer should do with each changed file, in the order of `change.files`. */
export function readingGuide(model: ChangeModel, change: Change, results: CheckResults): GuideEntry[] {
  const unread = new Set(change.gaps.filter(({ reason }) => reason !== 'syntax').map(({ path }) => path));
  const doubted = new Set([...results.warnings, ...results.effects, ...change.hiddenEdits].map(({ path }) => path));
  const guide = change.files.map((file, at): GuideEntry => {
    const path = pathOf(file);
    const lines = file.kind === 'production' ? reviewedLines(file) : [];
    const reason = unread.has(path) ? 'not-analysed' : lines.length > 0 ? 'edited' : reasonFor(file, model.files[at]!);
    return {
      path,
      oldPath: file.before?.path ?? null,
      deleted: !file.after,
      reason: SKIPPABLE.includes(reason) && doubted.has(path) && !change.pure ? 'unproven' : reason,
      lines: lines.length,
      ranges: file.after ? rangesOf(lines, BRIDGED_LINES) : [],
    };
  });
  if (change.pure || !guide.every(({ reason }) => SKIPPABLE.includes(reason))) return guide;
  // Something changes behaviour and no line shows it, so any of the Java may be the cause.
  return guide.map((entry) => (entry.reason === 'documentation' ? entry : { ...entry, reason: 'unproven' }));
}

/** The files with the most risk come first, and then those with the most lines. */
export function riskiestFilesFirst(guide: GuideEntry[], lines: RankedLine[]): GuideEntry[] {
  const risk = new Map<string, number>();
  for (const { path, score } of lines) risk.set(path, (risk.get(path) ?? 0) + score);
  return guide.toSorted((a, b) => (risk.get(b.path) ?? 0) - (risk.get(a.path) ?? 0) || b.lines - a.lines);
}

function reasonFor(file: FileChange, { before, after }: ChangeModel['files'][number]): GuideReason {
  const { kind, hunks } = file;
  const { mode } = (file.after ?? file.before)!;
  if (mode === 'submodule' || mode === 'link') return mode;
  if (kind === 'documentation') return 'documentation';
  if (kind !== 'production' && kind !== 'test' && kind !== 'generated') return 'other';
  if (!hunks) return 'not-analysed';
  if (before && after && sourceSetOf(before) !== sourceSetOf(after)) return 'moved';
  const lines = [...file.added, ...file.deleted];
  if (kind !== 'production' && lines.some(({ category }) => needsReview(category))) return kind;
  const isInPlace = file.before?.path === file.after?.path;
  return isInPlace && lines.every(({ category }) => category === 'Cosmetic') ? 'cosmetic' : 'refactoring';
}

/** In the new file. A deleted line stands where its hunk now is. */
function reviewedLines({ added, deleted, hunks, linesAfter }: FileChange): number[] {
  const kept = added.filter(({ category }) => needsReview(category)).map(({ line }) => line);
  const lines = [...kept];
  let [at, next] = [0, 0];
  for (const { line, category } of deleted) {
    if (!needsReview(category)) continue;
    while (hunks![at]!.oldStart + hunks![at]!.oldCount <= line) at++;
    const { newStart, newCount } = hunks![at]!;
    while (kept[next]! < newStart) next++;
    const isReplaced = kept[next]! < newStart + newCount;
    lines.push(isReplaced ? kept[next]! : Math.max(1, Math.min(newStart, linesAfter || newStart)));
  }
  return lines.sort((a, b) => a - b);
}
