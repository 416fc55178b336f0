import { type ReviewedElement, shapeOf } from '../../changes/review-lines.ts';
import type { Subject } from '../../history/evidence/subject.ts';
import { hasTrait } from '../../java/traits.ts';
import { distinct, maxOf, meanOf, sumOf } from '../../totals.ts';
import type { Features } from './features.ts';

/** How much logic a change writes, how intricate it is, and how thinly it is spread. */
export function logic({ change, review: { added, deleted, files, methods, elements } }: Subject): Features {
  const statements = added.filter(({ depth, traits }) => depth > 0 && !hasTrait(traits, 'punctuation'));
  const written = statements.filter(({ counterpart }) => !counterpart);
  const surviving = methods.filter(({ after }) => after);
  const existing = surviving.filter(({ before }) => before);
  const tokens = sumOf(added, (line) => line.tokens);
  const deletedTokens = sumOf(deleted, (line) => line.tokens);
  const size = ({ after }: ReviewedElement) => after!.endLine - after!.startLine + 1;
  const production = change.files.filter(({ kind }) => kind === 'production');
  const all = sumOf(production, (file) => file.added.length + file.deleted.length);
  const cosmetic = sumOf(production, (file) => sumOf(file.added, ({ category }) => category === 'Cosmetic'));
  // Lines of one shape are likely copies, so they count once.
  const lineShapes = distinct(added, shapeOf);
  return {
    reviewAdded: added.length,
    reviewDeleted: deleted.length,
    reviewShare: (added.length + deleted.length) / Math.max(1, all),
    cosmeticAdded: cosmetic,
    statements: statements.length,
    newStatements: written.length,
    newStatementTokens: sumOf(written, (line) => line.tokens),
    netTokens: tokens - deletedTokens,
    growth: (tokens + 1) / (tokens + deletedTokens + 2),
    lineShapes,
    variety: lineShapes / (added.length + 1),
    traitKinds: distinct(added, (line) => line.traits),
    nesting: sumOf(statements, ({ depth }) => depth - 1),
    deepest: maxOf(statements, ({ depth }) => depth),
    longestLine: maxOf(added, (line) => line.tokens),
    reviewFiles: files.length,
    reviewMethods: methods.length,
    editedMethods: existing.length,
    newFields: sumOf(elements, ({ kind, before }) => kind === 'field' && !before),
    newFiles: sumOf(files, (file) => !change.files[file]!.before),
    newFileLines: sumOf(statements, ({ file }) => !change.files[file]!.before),
    largestFile: maxOf(files, (file) => change.files[file]!.linesAfter),
    largestEdit: maxOf(methods, (method) => method.added.length),
    meanEdit: meanOf(methods, (method) => method.added.length),
    linesInExisting: sumOf(existing, (method) => method.added.length),
    longestMethod: maxOf(surviving, size),
    methodLines: sumOf(surviving, size),
    complexity: maxOf(surviving, ({ after }) => after!.complexity),
    complexitySum: sumOf(surviving, ({ after }) => after!.complexity - 1),
    complexityAdded: sumOf(surviving, complexityRise),
    complexityNet: sumOf(methods, ({ before, after }) => (after?.complexity ?? 0) - (before?.complexity ?? 0)),
    complexityRise: maxOf(surviving, complexityRise),
    publicShare: meanOf(surviving, ({ after }) => after!.visibility === 'public'),
    hiddenEdits: change.hiddenEdits.length,
    apiChanges: change.apiChanges.length,
    pureRefactorings: sumOf(change.refactorings, ({ pure }) => pure),
    impureRefactorings: sumOf(change.refactorings, ({ pure }) => !pure),
  };
}

export function complexityRise({ before, after }: ReviewedElement): number {
  return Math.max(0, (after?.complexity ?? 0) - (before?.complexity ?? 1));
}
