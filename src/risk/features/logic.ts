import { type ReviewedElement, shapeOf } from '../../changes/review-lines.ts';
import type { Subject } from '../../history/evidence/subject.ts';
import { hasTrait } from '../../java/traits.ts';
import { distinct, maxOf, sumOf } from '../../totals.ts';
import type { Features } from './features.ts';

/** How much logic a change writes, how intricate it is, and how thinly it is spread. */
export function logic({ change, review: { added, deleted, files, methods } }: Subject): Features {
  const statements = added.filter(({ depth, traits }) => depth > 0 && !hasTrait(traits, 'punctuation'));
  const production = change.files.filter(({ kind }) => kind === 'production');
  const all = sumOf(production, (file) => file.added.length + file.deleted.length);
  return {
    reviewAdded: added.length,
    reviewShare: (added.length + deleted.length) / Math.max(1, all),
    // Lines of one shape are likely copies, so they count once.
    lineShapes: distinct(added, shapeOf),
    traitKinds: distinct(added, (line) => line.traits),
    newStatementTokens: sumOf(statements, ({ counterpart, tokens }) => !counterpart && tokens),
    netTokens: sumOf(added, (line) => line.tokens) - sumOf(deleted, (line) => line.tokens),
    nesting: sumOf(statements, ({ depth }) => depth - 1),
    complexityAdded: sumOf(methods, complexityRise),
    editedMethods: sumOf(methods, ({ before, after }) => !!before && !!after),
    reviewFiles: files.length,
    largestEdit: maxOf(methods, (method) => method.added.length),
    newFileLines: sumOf(statements, ({ file }) => !change.files[file]!.before),
  };
}

export function complexityRise({ before, after }: ReviewedElement): number {
  return Math.max(0, (after?.complexity ?? 0) - (before?.complexity ?? 1));
}
