import { type Category, needsReview } from '../changes/categories.ts';
import { foldedLines } from '../changes/repeats/repeats.ts';
import type { Repeat } from '../changes/repeats/types.ts';
import type { Change } from '../changes/types.ts';
import type { Assessment, LineCounts } from './types.ts';

export function lineCounts({ files }: Change, repeats: readonly Repeat[]): LineCounts {
  const counts = { changed: 0, review: 0, distinct: 0, moved: 0, refactored: 0, cosmetic: 0, other: 0 };
  for (const { kind, added, deleted } of files) {
    counts.changed += added.length + deleted.length;
    for (const { category } of [...added, ...deleted]) counts[kind === 'production' ? countedAs(category) : 'other']++;
  }
  const production = files.filter(({ kind }) => kind === 'production');
  return { ...counts, distinct: counts.review - foldedLines(repeats, production) };
}

function countedAs(category: Category): keyof LineCounts {
  if (needsReview(category)) return 'review';
  if (category === 'Cosmetic') return 'cosmetic';
  return category.endsWith('Move') ? 'moved' : 'refactored';
}

/** The pure refactorings of production code, most frequent first. */
export function refactoringCounts({ files, refactorings }: Change): Assessment['refactorings'] {
  const production = files.filter(({ kind }) => kind === 'production');
  const paths = new Set(production.map(({ before, after }) => (after ?? before)!.path));
  const counts = new Map<string, number>();
  for (const { type, pure, before, after } of refactorings) {
    if (pure && paths.has((after ?? before)?.path ?? '')) counts.set(type, (counts.get(type) ?? 0) + 1);
  }
  return [...counts].map(([type, count]) => ({ type, count })).sort((a, b) => b.count - a.count);
}
